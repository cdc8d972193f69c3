"""Word, PowerPoint and Excel files: zip archives of XML parts, of which only those that change are written anew."""
