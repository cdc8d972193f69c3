"""Web and e-mail addresses, @names and file paths, whose Han characters are as fixed as the rest of them.

Chinese puts no space after a path, so one that has no extension ends with its last ASCII part, or else at punctuation.
"""

import re

_STOP = r"\s<>\"'`|*，。；：！？、（）【】《》“”‘’「」\ufffc"
_WEB = r"(?i:(?:https?|ftp|file)://|www\.)[A-Za-z0-9.:@_-]*(?:[/?#][^\s<>\"'，。；：！？、（）【】《》“”‘’「」]*)?"

_PART = rf"[^{_STOP}/\\()\[\],;:]"
_ASCII = r"[A-Za-z0-9_.@~+-]"
_FOLDERS = rf"(?:{_PART}{{1,40}}+[/\\]{{1,2}}){{0,20}}"
_EXTENSION = (
    r"\.(?i:txt|mdx?|rst|tex|html?|docx?|xlsx?|pptx?|pdf|wps|csv|tsv|jsonl?|ya?ml|toml|xml|ini|conf|log|sql|db|ipynb|py|"
    r"[jt]sx?|vue|s?css|java|go|rs|c|h|cpp|sh|bat|exe|apk|zip|rar|7z|tar|gz|png|jpe?g|gif|svg|webp|psd|mp[34]|wav|srt)"
    r"(?![A-Za-z0-9])"
)
_SYSTEM = r"/(?:etc|home|mnt|opt|root|tmp|usr|var|Users)/"
_ROOT = (
    r"(?:(?<![A-Za-z0-9.])(?:\.\.?|~|[A-Za-z]:|%\w+%)[/\\]{1,2}|\\\\(?=[A-Za-z0-9])|(?<![^\s(（“\"'：:])/(?=[A-Za-z.]))"
)
_ROOTED = rf"(?:{_SYSTEM}|{_ROOT}){_FOLDERS}(?:{_PART}{{1,40}}?{_EXTENSION}|{_ASCII}+|{_PART}{{0,40}})"
_IN_FOLDER = rf"(?<!{_ASCII})[a-z]{_ASCII}{{0,40}}+/{_FOLDERS}{_PART}{{1,40}}?{_EXTENSION}"
_NAME = rf"[\u3400-\u9fff](?:(?!{_SYSTEM})[\w/\\-]){{0,30}}"
_BARE = (
    # 计划书_v2.docx and 文档/index.md are names. 使用Node.js and 保存为.md文件 are prose.
    rf"(?=[\w/\\-]{{1,50}}+[.(（]){_NAME}"
    rf"(?:(?<=[\u3400-\u9fff])(?:[_-][A-Za-z0-9_.-]{{1,20}}?|[vV]?[0-9.]{{1,10}}|[(（]\d+[)）])?|[/\\][A-Za-z0-9_.-]{{1,40}}?)"
    rf"{_EXTENSION}(?!\s?(?:文件|格式|[后後][缀綴]|[结結]尾|[扩擴]展名|[为為]))"
)
_MAIL = r"[\u3400-\u9fff]{1,4}@[\w-]{1,30}\.(?:[A-Za-z.]{2,20}|中国|中國|公司|网络)"
_MENTION = r"(?<![A-Za-z0-9_])@(?=[\w-]{0,19}[\u3400-\u9fff])(?:[\w-]{1,20}+(?![\w-])|\w{1,3})"
"""A user's name or a citation key. With no space or mark after it, it is taken to be as long as a person's name."""
ADDRESS = re.compile("|".join((_WEB, _MAIL, _MENTION, _ROOTED, _IN_FOLDER, _BARE)))
