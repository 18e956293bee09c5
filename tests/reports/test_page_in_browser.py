import shutil
from importlib.resources import files

import pytest

from gistgraph import Document, Summarizer
from gistgraph.readers.files import read_documents
from gistgraph.reports.page import as_html

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def example():
    return Summarizer.load().explain(read_documents([files("gistgraph") / "examples"]), "What caused the delay?")


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report, which must raise no error and ask for nothing but itself."""
    path, problems, requests = tmp_path / "report.html", [], []
    context = browser.new_context(offline=True)

    def open_report(explanation, viewport=DESKTOP):
        path.write_text(as_html(explanation), "utf-8")
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda message: problems.append(message.text))
        page.on("request", lambda request: requests.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_report
    context.close()
    assert (problems, requests) == ([], [path.as_uri()])


@pytest.mark.parametrize("viewport", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_summary_sentence_leads_to_its_place(visit, example, viewport):
    page = visit(example, viewport)
    for link, sentence in zip(page.locator("#summary a").all(), example.summary.sentences, strict=True):
        assert f"in {sentence.support} of 5 documents" in link.inner_text()
        link.click()
        place = page.locator(":target")
        assert place.inner_text() == sentence.text.replace("**", "")
        assert page.locator("article:has(:target) h3 bdi").inner_text() == sentence.document
        assert 0 <= place.bounding_box()["y"] < viewport["height"]
    assert page.evaluate("document.documentElement.scrollWidth") == viewport["width"]


def test_a_dot_shows_its_sentence_and_leads_to_it(visit, example):
    page = visit(example)
    node = page.locator(".node.chosen").last
    node.click()
    assert page.locator(":target").get_attribute("id") == f"s{node.get_attribute('data-sentence')}"
    assert page.locator("#picked span").inner_text() == page.locator(":target").inner_text()


def test_a_topic_picks_out_its_own_sentences(visit, example):
    page = visit(example)
    topic = page.locator("#topics button", has_text="crowns").first
    topic.click()
    kept = page.locator(".sentence:not(.faded)").all_inner_texts()
    assert f"{len(kept)} sentences" in topic.inner_text() and page.locator(".node:not(.faded)").count() == len(kept)
    assert any("112 million crowns" in sentence for sentence in kept)
    topic.click()
    assert page.locator(".faded").count() == 0


def test_darker_shades_mean_higher_scores(visit, example):
    page = visit(example)
    shades = [page.locator(f".sentence.shade{shade}").evaluate_all("all => all.map(s => s.id)") for shade in range(3)]
    scores = [[example.scores[int(name[1:])] for name in names] for names in shades]
    assert max(scores[0]) <= min(scores[1]) and max(scores[1]) <= min(scores[2])


def test_markup_in_a_document_query_or_name_stays_text(visit):
    markup = "</title></span><script>console.log(1)</script><img src=x.png> \"' {{7*7}} " + "w" * 200
    page = visit(Summarizer.load().explain([Document(markup, f"The dam {markup} held.")], f"dam {markup}"), PHONE)
    page.locator(".node").first.click()
    for selector in ("h1", ".wording", ".source", "h3", ".text", "#picked span", "#picked a"):
        assert markup in page.locator(selector).inner_text()
    assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
