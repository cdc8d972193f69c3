"""Web and e-mail addresses, @names and file paths, whose Han characters are as fixed as the rest of them.

Chinese puts no space after an address. So one with no extension ends with its last ASCII part, or before words that
commonly follow an address, such as 目录下 or 即可, or else at punctuation.
"""

import re

_HAN = r"[\u3400-\u9fff]"
_STOP = r"\s<>\"'`|*，。；：！？、（）【】《》“”‘’「」\ufffc"
_CLAUSE = (
    rf"(?<=[!-~])(?={_HAN}{{4}})(?!\w{{1,6}}[/\\.])"
    r"(?:目[录錄]|文件[夹夾]|[资資]料[夹夾]|路[径徑]|[页頁]面|[网網][址站页頁]|[这這][个個]|即可|可以|查看|了解|[获獲]取|[进進]行|以及"
    r"|之?[后後下中][，的即就再]|下[面有]|[里裡][面的有]|[的就并並和或])"
)
"""Where a sentence goes on after an address."""
_PART = rf"(?:(?!{_CLAUSE})[^{_STOP}/\\()\[\],;:])"
_ASCII = r"[A-Za-z0-9_.@~+-]"
_FOLDERS = rf"(?:{_PART}{{1,40}}+[/\\]{{1,2}}){{0,20}}"
_EXTENSION = (
    r"\.(?i:txt|mdx?|rst|tex|html?|docx?|xlsx?|pptx?|pdf|wps|csv|tsv|jsonl?|ya?ml|toml|xml|ini|conf|log|sql|db|ipynb|py|"
    r"[jt]sx?|vue|s?css|java|go|rs|c|h|cpp|sh|bat|exe|apk|zip|rar|7z|tar|gz|png|jpe?g|gif|svg|webp|psd|mp[34]|wav|srt)"
    r"(?![A-Za-z0-9])"
)
_WEB_WORD = (
    # After a separator it is a name. After a letter it is one if it is short, or if the address goes on or is set off.
    rf"(?!{_CLAUSE})(?:(?<![A-Za-z0-9]){_HAN}++|{_HAN}{{1,4}}+(?!{_HAN})"
    rf"|{_HAN}{{1,20}}+(?=[\w-]{{0,20}}(?:[/?#=&%]|{_EXTENSION}))|{_HAN}{{1,8}}+(?![^\s)>]))"
)
_WEB = (
    r"(?i:(?:https?|ftp|file)://|www\.)[A-Za-z0-9.:@_-]*"
    rf"(?:[/?#](?:[^{_STOP}\u3400-\u9fff]|[|*`](?=[A-Za-z0-9/])|{_WEB_WORD})*+)?"
)
_SYSTEM = r"/(?:etc|home|mnt|opt|root|tmp|usr|var|Users)/"
_ROOT = (
    r"(?:(?<![A-Za-z0-9.])(?:\.\.?|~|[A-Za-z]:|%\w+%)[/\\]{1,2}|\\\\(?=[A-Za-z0-9])|(?<![^\s(（“\"'：:])/(?=[A-Za-z.]))"
)
_REST = rf"{_FOLDERS}(?:{_PART}{{1,40}}?{_EXTENSION}|{_ASCII}+|{_PART}{{0,40}})"
_ROOTED = rf"(?:{_SYSTEM}|{_ROOT}){_REST}"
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

_PROJECT_FOLDER = "docs?|src|source|assets|images?|img|static|public|content|_?posts|pages|tests?|data"
_PROJECT_PATH = rf"(?:(?<![A-Za-z0-9/_-])(?:{_PROJECT_FOLDER})|(?<![^\s，：（(])/[\w.-]{{1,40}}+)/(?=[\w.-]){_REST}"
ADDRESS_IN_FILE = re.compile(f"{ADDRESS.pattern}|{_PROJECT_PATH}")
"""In a project's files a path needs neither a root nor an extension, as in docs/指南/. Nor does a route: /指南/安装."""
_LONG_NAME = re.compile(rf"{_HAN}{{5,}}")
_IN_SENTENCE = re.compile(rf"{_HAN}|[，。；！？]")


def doubtful_words(address: re.Match[str]) -> list[tuple[int, int]]:
    """The long runs of Han characters in an address that touches a sentence. They may well belong to that."""
    text, (start, end) = address.string, address.span()
    if not (_IN_SENTENCE.match(text, end) or (start and _IN_SENTENCE.match(text, start - 1))):
        return []
    return [run.span() for run in _LONG_NAME.finditer(text, start, end)]
