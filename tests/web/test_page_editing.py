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
    page.click("#accept")
    # A busy computer would space a driver's two clicks too far apart to count as a pair.
    page.run("arguments[0].dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true }))", page.find("#accept"))
    assert page.open == ["我门", "问提"]


def test_the_keyboard_decides_the_underline_that_has_the_focus(page):
    page.write(TEXT)
    page.press(Keys.TAB, Keys.RIGHT)
    assert page.driver.switch_to.active_element.get_property("textContent") == "我门"
    page.press("2", "a", "d", "dad")
    assert page.text == TEXT.replace("门", "闷").replace("提", "题") and page.open == []
    page.press(Keys.ESCAPE)
    assert page.driver.switch_to.active_element.tag_name == "textarea"


def test_each_kind_of_edit_has_its_mark_and_is_made(page):
    page.write("们好，《图书书馆导了平水，我门，我门，谢")
    shapes = page.run("return [...document.querySelectorAll('mark')].map((mark) => mark.className)")
    assert shapes == ["missing", "note", "extra", "missing", "swap", "wrong", "wrong", "missing"]
    assert page.texts("#findings h3")[0] == "Wrong character3"
    page.click("#findings .row:last-child")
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
    assert page.status == "All reviewed." and page.notices.startswith("Not checked: 6 Chinese characters")
    page.write("如果 a<b，就不用算了。\n\n    今天天汽很好。")
    assert page.open == ["天汽"]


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


def test_typing_goes_on_where_it_was_after_a_click_on_any_control(page):
    page.write("天汽，图书书馆，我门，问提，建意，")
    for control in ("#accept", "#accept", "#dismiss", "#next", "#findings .row", "#show-options", "[name=order]"):
        page.click(control)
        page.press("da")
        page.settle()
    page.click("#words")
    page.click("#words-dialog .end button")
    page.press("jia2")
    assert page.text == "天气，图书馆，我门，问提，建意，" + "da" * 7 + "jia2" and page.open == ["问提", "建意"]


def test_an_input_methods_keys_decide_nothing(page):
    page.write("天汽，我门，问提，")
    page.click("#accept")
    page.compose("dajia")
    page.compose("大家", is_final=True)
    assert page.open == ["我门", "问提"] and page.text == "天气，我门，问提，大家"
    page.press(Keys.TAB)
    key = "{ key: 'Process', code: 'KeyD', keyCode: 229, bubbles: true }"
    page.run(f"document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {key}))")
    assert page.open == ["我门", "问提"]


def test_a_click_opens_the_word_under_it_and_not_its_neighbour(page):
    page.write("问提天汽我门")
    for word, offset in (("天汽", 17), ("问提", 17), ("我门", -17), ("天汽", -17)):
        mark = page.find(f"mark[aria-label^={word}]")
        page.actions().move_to_element_with_offset(mark, offset, 0).click().perform()
        assert page.texts("mark[aria-current]") == [word]


def test_always_right_takes_the_selection_and_undo_takes_it_back(page, corrector):
    page.write("天汽很好，欧阳靖雯来了。")
    page.select(5, 9)
    page.click("#always-right")
    assert page.open == ["天汽"] and corrector.asked[-1].protect == ("欧阳靖雯",)
    page.click("#always-right")
    assert page.open == []
    page.command("z")
    assert page.open == ["天汽"]
    page.reload()
    page.click("#words")
    assert page.text == "天汽很好，欧阳靖雯来了。" and page.find("#protect").get_property("value") == "欧阳靖雯"


def test_accept_all_is_two_presses_of_tab_away_and_the_list_is_one_stop(page):
    page.write("我门，" * 80)
    script, stops = "return document.activeElement.id || document.activeElement.className", []
    for _ in range(2):
        page.press(Keys.TAB)
        stops.append(page.run(script))
    assert stops == ["wrong", "accept-all"]
    assert len(page.texts(".row[tabindex='0']")) == 1
