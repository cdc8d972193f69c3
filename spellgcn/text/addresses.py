"""Web addresses, whose Han characters are as fixed as the rest of them."""

import re

_PATH = r"[/?#][^\s<>\"'，。；：！？、（）【】《》“”‘’「」]*"
ADDRESS = re.compile(rf"(?:(?:https?|ftp|file)://|www\.)[A-Za-z0-9.:@_-]*(?:{_PATH})?", re.IGNORECASE)
