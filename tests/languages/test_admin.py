import io
import re
import zipfile

from django.apps import apps
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile

from agents.models import MailboxItem, Message
from ledger.admin.menu import list_of
from ledger.models import AuditRecord, Deposit, Entry, Upload
from tests.collections.office import case_of, chased, hears, waiting, work
from tests.late_stages.scenes import TEXAS, at_day, text_of
from tests.support.firm import CUSTOMER, deposit, fresh, invoice

HAN = re.compile("[\u4e00-\u9fff]")


def do(browser, path, slug, **fields):
    address = f"/admin/{path}/do/{slug}/"
    seen = re.search(r'name="seen" value="([^"]*)"', browser.get(address).text)
    return browser.post(address, {"seen": seen[1] if seen else "", **fields}, follow=True).text


def test_the_main_pages_are_in_chinese(firm, mei):
    row, other = chased(), invoice("INV-7002", "777", customer="Osprey Valves Inc")
    queued = deposit("777", payer="Somebody Else")
    hears(other, "We will pay on Friday.")
    expected = {
        "": ["今日", "待認領清單", "應收帳款週轉天數"],
        "ledger/invoice/": ["未收餘額", "已逾期", "2027年2月28日", "篩選"],
        f"ledger/invoice/{row.pk}/change/": ["登記收款", "到期日", "2027年2月28日"],
        f"ledger/customer/{row.customer_id}/change/": ["客戶對帳單", "提供銀行匯款"],
        "ledger/claim/": ["金額等於 INV-7002 的未收餘額。", "全額結清"],
        f"ledger/deposit/{queued.pk}/change/": ["款項去向", "已列入待認領"],
        "ledger/auditrecord/": ["發票: 已建立"],
        "agents/approval/": ["友善提醒", "核准並寄出"],
        "agents/unreadreply/": ["承諾付款", "標示為已讀"],
        f"agents/case/{case_of(row).pk}/change/": ["時間軸", "已草擬催款信"],
    }
    for path, words in expected.items():
        page = mei.get(f"/admin/{path}").text
        assert [each for each in words if each not in page] == [], path
    for model in filter(admin.site.is_registered, apps.get_models()):
        assert 'lang="zh-hant"' in mei.get(list_of(model), follow=True).text, model


def test_an_act_answers_in_chinese_and_stores_english(firm, mei):
    row, queued = invoice(), deposit("12.34", payer="Somebody Else")
    assert "INV-7001 的未收餘額為 $5,000.00。" in do(
        mei, f"ledger/invoice/{row.pk}", "credit-note", credit="9000", note="x"
    )
    assert "金額: 請以數字輸入金額" in do(mei, f"ledger/invoice/{row.pk}", "credit-note", credit="many", note="x")
    assert "admin: 待退款。" in do(mei, f"ledger/deposit/{queued.pk}", "flag-refund")
    assert fresh(queued).reasons[-1] == "admin: to be refunded."
    do(mei, f"ledger/customer/{row.customer_id}", "halt", kind="bankruptcy", reason="A court's notice came.")
    stored = [list(model.objects.values()) for model in (AuditRecord, Deposit, Entry)]
    assert "Bankruptcy" in str(stored)
    assert not HAN.search(str(stored))


def test_what_a_customer_gets_is_english_whoever_approved_it(firm, mei):
    row = chased()
    mei.post(f"/admin/ledger/invoice/{row.pk}/do/mail-link/")
    work()
    ticked = re.findall(r'name="ticked" value="([^"]+)"', mei.get("/admin/agents/approval/").text)
    assert "已核准 2 封信件。" in mei.post("/admin/agents/approval/approve/", {"ticked": ticked}, follow=True).text
    work()
    mails = str([item.mail for item in MailboxItem.objects.all()])
    assert "February 28" in mails
    assert not HAN.search(mails + str(list(Message.objects.values())))
    assert not HAN.search(mei.get(row.paylink, headers={"Accept-Language": "zh-TW"}).text)


def test_downloads_are_english(firm, mei):
    row = at_day(60, contract=TEXAS)
    deposit("10", row.number, payer=CUSTOMER)
    work()
    report = mei.get("/admin/ledger/reports/payments/?format=csv").content.decode()
    assert "Paid into" in report
    assert not HAN.search(report)
    letter = text_of(mei.get(f"/admin/agents/message/{waiting()[0].pk}/pdf/letter/").content)
    archive = zipfile.ZipFile(io.BytesIO(mei.post(f"/admin/agents/case/{case_of(row).pk}/file/").content))
    papers = [text_of(archive.read(name)) for name in archive.namelist() if name.endswith(".pdf")]
    assert papers
    assert not HAN.search(" ".join([letter, *papers]))


def test_a_preview_is_translated_but_not_what_the_file_says(firm, mei):
    file = SimpleUploadedFile(
        "march.csv", b"Date,Payer,Reference,Amount,Currency\n2027-03-01,Balance,Refund,10.00,USD\n"
    )
    page = mei.post("/admin/ledger/upload/add/", {"file": file}, follow=True).text
    assert all(words in page for words in ("新的存入", "<td>2027年3月1日</td>", "<td>Balance</td>", "<td>Refund</td>"))
    assert not HAN.search(str(Upload.objects.get().report))
