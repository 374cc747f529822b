from playwright.sync_api import expect


def upload(page, name, data):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_curator_uploads_corrects_a_split_and_downloads(workspace, curator):
    project = workspace.create("study", "zh", "degree")
    page = curator("import", "study")
    upload(page, "bad.txt", "**办公**用品\t7\n".encode())
    expect(page.get_by_text('row 1: "**办公**用品" has the degree "7".')).to_be_visible()
    expect(page.get_by_role("button", name="Import", exact=True)).to_have_count(0)

    page = curator("import", "study")
    labels = "办公用品\t2\n空中楼阁\t4\n冬瓷捷荤\t1\n"
    upload(page, "labels.txt", labels.encode("gb18030"))
    expect(page.get_by_text("Importing would add 3 compounds")).to_be_visible()
    assert project.compounds().empty
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Added 3 compounds, 3 finished labels.")).to_be_visible()

    page = curator("compounds", "study")
    expect(page.get_by_text("3 compounds, 1 with a doubtful split")).to_be_visible()
    page.locator("[data-testid=stDataFrame] .dvn-scroller").click(position={"x": 20, "y": 50})
    for part in ("冬", "瓷捷荤"):
        page.keyboard.press("ArrowRight")
        page.wait_for_selector(
            f"td[aria-selected=true][aria-colindex='{2 if part == '冬' else 3}']", state="attached"
        )
        page.keyboard.press("Enter")
        page.locator("#portal textarea").fill(part)
        page.keyboard.press("Enter")
        expect(page.locator("td", has_text=part).last).to_have_text(part)
        page.get_by_text("Not saved yet: 1 split.").wait_for()
    page.wait_for_timeout(500)  # the table sends its edits after a pause
    page.get_by_role("textbox", name="Search").fill("空中樓閣")
    page.keyboard.press("Enter")
    expect(page.locator("td", has_text="空中楼阁")).to_have_count(1)
    page.get_by_role("button", name="Save changes").click()
    expect(page.get_by_text("Saved 1 split.")).to_be_visible()
    assert project.compounds().iloc[2][["modifier", "head", "doubtful"]].tolist() == ["冬", "瓷捷荤", False]

    page = curator("export", "study")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    assert download.value.suggested_filename == "study-cnc.txt"
    assert download.value.path().read_text("utf-8") == labels
