"""Typing, deciding and undoing on the review page."""

from selenium.webdriver import Keys

from tests.web.browser import PLAIN_HOST

TEXT = '😀𠮷 <img src=x onerror="alert(1)"> 今天天汽很好。\n\n明天我门去学校。\n\n有问提吗？'


def test_undo_takes_back_one_decision_at_a_time(page):
    page.write(TEXT)
    assert page.open == ["天汽", "我门", "问提"] and not page.texts("#paper img")
    assert "Similar sound: qì, qì" in page.find("#card").text
    for _ in range(3):
        page.click("#accept")
    assert page.open == [] and page.status == "All reviewed."
    page.command("z")
    assert page.text == TEXT.replace("汽", "气").replace("门", "们")
    assert page.open == ["问提"] and page.status == "1 left to review."
    page.click("#dismiss")
    page.click("#undo")
    assert page.open == ["问提"]
    page.click("#undo")
    page.press("z", holding=[Keys.CONTROL, Keys.SHIFT])
    assert page.open == ["问提"] and "我们" in page.text


def test_letters_typed_in_a_checked_text_are_letters(page):
    page.write("今天天汽很好，我门走。")
    page.actions().move_to_element(page.find("mark:last-of-type .core")).click().perform()
    assert page.texts("mark[aria-current]") == ["我门"]
    page.press(Keys.END, "dajia hao 2")
    assert page.text == "今天天汽很好，我门走。dajia hao 2" and page.open == ["天汽", "我门"]
    page.command("z")
    assert page.text == "今天天汽很好，我门走。"


def test_an_input_method_composes_undisturbed_and_in_one_step(page, corrector):
    page.write("，天汽好")
    page.select(0)
    corrector.calls.clear()
    for pinyin in ("w", "wo", "women"):
        page.compose(pinyin)
    assert page.text == "women，天汽好" and page.texts("mark") == ["天汽"]
    page.compose("我门", is_final=True)
    assert page.open == ["我门", "天汽"] and corrector.calls == [["我门，天汽好"]]
    page.compose("x")
    page.compose("", is_final=True)
    page.command("z")
    assert page.text == "，天汽好"


def test_a_double_click_is_one_decision(page):
    page.write(TEXT)
    page.actions().double_click(page.find("#accept")).perform()
    assert page.open == ["我门", "问提"]


def test_the_keyboard_decides_the_underline_that_has_the_focus(page):
    page.write(TEXT)
    page.press(Keys.TAB, Keys.RIGHT)
    assert page.driver.switch_to.active_element.get_property("textContent") == "我门"
    page.press("2", "a", "d", "dad")
    assert page.text == TEXT.replace("门", "闷").replace("提", "题") and page.open == []
    page.press(Keys.ESCAPE)
    assert page.driver.switch_to.active_element.tag_name == "textarea"


def test_a_dismissal_outlasts_edits_a_move_and_accept_all(page):
    page.write("第一段：我门公司。\n\n第二段说我门走吧。")
    page.click("#dismiss")
    page.select(0)
    page.insert("😀天汽")
    assert page.open == ["天汽", "我门"]
    page.write("第二段说我门走吧。\n\n换了位置，第一段：我门公司！")
    page.click("#accept-all")
    assert page.text == "第二段说我们走吧。\n\n换了位置，第一段：我门公司！"
    page.click("#decided-title")
    page.wait(lambda: page.texts("#decisions li"))
    page.click("#decisions li:last-child button")
    page.click("#decisions li button")
    assert page.open == ["我门", "我门"]


def test_each_kind_of_edit_has_its_mark_and_is_made(page):
    page.write("们好，《图书书馆导了平水，我门，我门，谢")
    shapes = page.run("return [...document.querySelectorAll('mark')].map((mark) => mark.className)")
    assert shapes == ["missing", "note", "extra", "missing", "swap", "wrong", "wrong", "missing"]
    assert page.texts("#categories label")[0] == "Wrong character3"
    page.click("#categories .row:last-child")
    page.click("#accept-alike")
    assert page.text == "们好，《图书书馆导了平水，我们，我们，谢"
    page.click("#accept-all")
    assert page.text == "你们好，《图书馆导致了水平，我们，我们，谢谢" and page.open == ["《"]


def test_markdown_code_is_left_but_an_indented_paragraph_is_read(page):
    markdown = "# 天{}\n\n`我门` [我**{}**](我门.md)\n\n```\n问提\n```\n"
    page.write(markdown.format("汽", "门"))
    page.click("#accept-all")
    assert page.text == markdown.format("气", "们")
    page.settle()
    assert page.status.startswith("All reviewed. Not checked: 6 Chinese characters")
    page.write("    今天天汽很好。")
    assert page.open == ["天汽"]


def test_links_follow_a_mended_heading(page):
    markdown = "[见下](#今天天{0})\n\n# 今天天{0}\n"
    page.write(markdown.format("汽"))
    page.click("#accept")
    assert page.open == [] and page.text == markdown.format("气")
    page.click("#undo")
    assert page.open == ["天汽"] and page.text == markdown.format("汽")


def test_underlines_wrap_as_the_text_does(page):
    page.write("“他说：‘Wait，我门（平水）’。”\tVA office 导了，图书书馆……😀 " * 25 + "\n\n  天汽")
    for selector in ("#underlines div:first-child mark.wrong:nth-last-of-type(4)", "#underlines div:last-child mark"):
        core = page.find(f"{selector} .core")
        page.run("arguments[0].scrollIntoView({ block: 'center' })", core)
        page.actions().move_to_element_with_offset(core, -7, 0).click().perform()
        before = page.run("const box = document.activeElement; return box.value.slice(0, box.selectionStart)")
        assert before == page.text[: page.text.rindex(core.get_property("textContent"))]


def test_copying_over_plain_http(page, url):
    page.visit(url.replace("127.0.0.1", PLAIN_HOST))
    assert page.run("return navigator.clipboard") is None
    page.write("我门\n<b>😀")
    page.click("#accept")
    page.click("#copy")
    page.wait(lambda: page.texts("#notice") == ["Copied."])
    page.click("#new")
    page.command("v")
    assert page.text == "我们\n<b>😀"


def test_on_a_phone_the_word_and_its_buttons_are_in_view(page):
    if page.is_firefox:
        page.resize(500, 750)
    else:
        page.resize(375, 667)
    try:
        page.write("我门走。\n" + "这是一行。\n" * 40 + "天汽好。")
        page.click("#accept")
        width, height = page.run("return [innerWidth, innerHeight]")
        script = "return [...document.querySelectorAll(arguments[0])].map((node) => node.getBoundingClientRect())"
        (word,), (view,) = page.run(script, "mark[aria-current]"), page.run(script, "#scroller")
        assert view["top"] <= word["top"] and word["bottom"] <= view["bottom"]
        for box in page.run(script, "header button, #tools button, #accept, #dismiss, #always-right, #accept-all"):
            assert min(box["width"], box["height"]) >= 44 and box["bottom"] <= height and box["right"] <= width
    finally:
        page.resize(1150, 800)


def test_the_splices_of_random_edits_rebuild_the_text(page):
    """The tracked changes, applied to the file's text, must give the editor's, before and after each undo."""
    script = """
        const [{ Draft }, { applySplices }] = await Promise.all(
            ["draft", "splices"].map((name) => import(`/static/state/${name}.js`)));
        let seed = 1;
        const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
        const some = (most) => Array.from({ length: below(most) }, () => ["好", "😀", "😁", "\\n"][below(4)]);
        const faults = [];
        for (let round = 0; round < 200; round++) {
            const original = some(20).join("");
            const draft = new Draft({ text: original, file: { isText: true } });
            for (let step = 0; step < 12; step++) {
                const chars = Array.from(draft.text), at = below(chars.length + 1);
                const head = [...chars.slice(0, at), ...some(3)].join("");
                if (below(4)) draft.type(head + chars.slice(at + below(3)).join(""), head.length, "insertText");
                else draft[below(3) ? "undo" : "redo"]();
                const changes = draft.marks.changes.map((c) => [c.from, c.to, draft.text.slice(c.start, c.end)]);
                const isWhole = changes.every(([, , typed]) => typed.isWellFormed());
                if (!isWhole || applySplices(original, changes) !== draft.text) faults.push(round);
            }
            while (draft.canUndo) draft.undo();
            if (draft.text !== original) faults.push(round);
        }
        return faults;
    """
    assert page.run(f"return (async () => {{ {script} }})()") == []
