from playwright.sync_api import expect

from ashdeck.exports.live.page import live_html
from ashdeck.exports.live.question import Question
from ashdeck.workspace.loading import load

NOTE_EVERY_STATUS = """() => {
  const status = document.getElementById("status");
  window.statuses = [];
  const watcher = new MutationObserver(() => statuses.push(status.textContent));
  watcher.observe(status, { childList: true });
}"""


def test_a_reader_drags_a_slider_and_gets_the_dashboards_answer(page, tmp_path):
    game = load("deckbuilder", preset="boss")
    question = Question.of(game, ["energyMax", "enemyHp"])
    sent, file, asked = question.answer(), tmp_path / "live.html", []
    file.write_text(live_html(question, sent, title="<b>Boss</b>"), "utf-8")
    page.route("**/*", lambda route: (asked.append(route.request.url), route.continue_()))
    page.goto(file.as_uri())
    sentence, slider = page.locator("#sentence"), page.get_by_role("slider", name="Enemy HP")
    expect(slider).to_be_enabled()
    expect(page.locator("h1")).to_have_text("<b>Boss</b>")
    expect(sentence).to_have_text(sent["sentence"])

    page.evaluate(NOTE_EVERY_STATUS)
    box = slider.bounding_box()
    page.mouse.move(box["x"] + 0.67 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + 0.72 * box["width"], box["y"] + box["height"] / 2, steps=6)
    page.mouse.up()
    page.locator("#axis").select_option(index=1)
    hp = int(page.locator("output").nth(1).text_content())
    assert hp != game.value("enemyHp")
    expected = Question.of(game.with_values(enemyHp=hp), ["enemyHp"]).answer()

    def shows_the_answer():
        expect(sentence).to_have_text(expected["sentence"])
        expect(page.locator(".value")).to_have_text([each["value"] for each in expected["figures"]])
        expect(page.locator(".detail").first).to_have_text(expected["figures"][0]["detail"])
        drawn = page.locator("#chart .curve").get_attribute("points")
        assert len(drawn.split()) == len(expected["points"])

    shows_the_answer()
    assert any(status.startswith("Rough") for status in page.evaluate("statuses"))
    page.get_by_role("button", name="Copy a command").click()
    assert page.locator("textarea").input_value().endswith(f"--set enemyHp={hp}")
    page.wait_for_url(f"**#axis=enemyHp&p.enemyHp={hp}")
    page.reload()
    shows_the_answer()
    page.get_by_role("button", name="Reset").dblclick()
    expect(page.locator(".value").first).to_have_text(sent["figures"][0]["value"])
    page.get_by_role("button", name="Undo the reset").click()
    shows_the_answer()
    assert all(url.startswith((file.as_uri(), "blob:")) for url in asked)
