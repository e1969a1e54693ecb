from tests.support.firm import invoice


def test_staff_choose_a_language_and_customers_pages_stay_english(books, staff):
    staff.post("/admin/language/", {"language": "zh-hant"})
    assert "登出" in staff.get("/admin/").text
    page = staff.get(invoice().path, headers={"Accept-Language": "zh-TW"})
    assert page.headers["Content-Language"] == "en"
