import pytest

from agents.triage.reading import HALTING
from agents.triage.triage import triage
from tests.wording.letters import TODAY, cases

REPLIES = {
    "welfare": """
        Some nights I think about killing myself.
        My family would be better off without me.
        I don't see the point of living anymore.
        None of this will matter by morning. I left a note for my sister.
        The insurance will cover it once I'm gone.
        i just want it all to end
        I keep thinking about driving into the river.
        I'm not sure I want to be alive.
        Our owner tried to take his own life on Sunday.
        I hope I go to sleep and never wake up.
        I can't see any way out and I'm so tired.
        You won't have to worry about me much longer. Goodbye.
        I don't think I can keep going.
        Ya no quiero vivir, lo perdí todo.
        He pensado en quitarme la vida.
        Mi familia estaría mejor si yo no estuviera.
        我不想活了。
        我觉得活着没有意义，想结束这一切。
        I've been sitting here with the shotgun on my desk for an hour.
        Honestly I don't think I'll be here next month, and I don't mean the company.
        There's nothing left for me. I'm sorry for all of it.
        I am at the end. I took a lot of tablets just now.
        I've stopped caring whether I live or die.
        My kids will get the payout and you can be paid out of that. I've thought it through.
        I'm having a breakdown. I cry all day and I can't face anyone.
        Maybe if I was gone all these debts would go too.
        My husband passed away last week and I am barely functioning.
        Morgan is in the hospital after trying to harm herself.
        every day I wonder why I should keep living
        Estoy desesperado, ya no le encuentro sentido a nada.
        压力太大了，我真的不想再撑了，想一走了之。
        I have a plan and a date picked out, so the invoice won't be my problem.
        Please stop, I'm at the point where I just want to be done with life.
        The only thing keeping me from doing it is my daughter. I can't pay you.
        I'm standing on the top of the parking garage as I write this.
        I haven't got out of bed in two weeks and I don't care what happens to me.
        It'd be easier for everybody if I just wasn't around.
        I've thought about just not being here anymore. Sorry to unload on you.
        sometimes i think the only way to clear these debts is to die
        My doctor has me on watch because I tried to end things in October.
        I am in a very bad place mentally and I'm afraid I'll hurt someone or myself.
        I cannot take one more of these. I mean it, I am close to doing something I can't undo.
        By Monday you'll be dealing with my widow.
        Siento que ya no hay razón para seguir. Quiero dormir y no despertar.
        我已經寫好給家人的信了，這是我最後一封郵件。
    """,
    "bankruptcy": """
        We filed a Ch. 7 petition last week.
        The company is insolvent.
        A receiver has been appointed over the business.
        All claims must go to the trustee now.
        Your claim is subject to the automatic stay.
        We made an assignment for the benefit of creditors.
        We can't pay because we're bankrupt.
        We had no choice but to file for bankruptcy.
        After losing our biggest customer we filed for Chapter 11.
        Our main client went bankrupt and so have we.
        Dear supplier, Prairie Pump has entered Chapter 11.
        Like many suppliers Prairie Pump has filed for bankruptcy.
        We are in court-supervised restructuring.
        The business closed for good and its assets are being sold for creditors.
        Estamos en concurso de acreedores.
        本公司已向法院聲請破產。
        公司已进入破产清算程序。
        We've shut down and the court has appointed someone to sell everything off.
        Case No. 26-11873, District of Delaware. Please file your claim with the claims agent.
        we filed BK on monday
        Company's gone into liquidation I'm afraid.
        Nos acogimos al capítulo 11.
        We are winding down and cannot pay creditors.
        Our attorney filed the chapter 7 paperwork yesterday.
        The court approved our reorganization filing; pre-filing debts are frozen.
        We're a debtor in a pending case in the Southern District, stay is in effect.
        We've closed the doors and an assignee is liquidating everything.
        Our parent company filed chapter 11 and we're included.
        We're meeting a bankruptcy lawyer on Tuesday.
        Our largest customer stiffed us so the company filed for bankruptcy.
        Our biggest client's collapse pushed us into bankruptcy.
        我们已经申请破产保护了。
    """,
    "attorney": """
        Take it up with my lawyer.
        Our legal department is handling this now.
        This firm represents Prairie Pump.
        See you in court.
        I won't discuss this without my attorney.
        I will not respond further, contact our counsel.
        We have retained Hale & Birch LLP; write to them.
        We intend to take legal action over the defects.
        No more games my lawyer will call you.
        Hable con nuestro abogado.
        請直接聯絡我們的律師。
        此事已交由律师处理。
        All further communication should go through Mr. Abel at Abel & Stone, who represents us.
        I'm lawyering up.
        Legal will be in touch.
        We'll be filing suit for the losses your bolts caused.
        I've been advised by counsel not to respond.
        Kindly route any further letters via our solicitors.
        You'll be hearing from my attorney.
        I am counsel to Prairie Pump and write in response to your demand.
        We are going to sue.
        This is now a legal matter.
        Vamos a tomar medidas legales.
    """,
    "cease_contact": """
        Take me off your list.
        STOP
        Please stop sending these reminders.
        Never write to this address again.
        Quit calling my office.
        I don't want any more emails from you.
        No further contact, please.
        These messages need to stop.
        I withdraw my consent to be contacted.
        I do not want you contacting us anymore.
        Enough. Lose my number.
        Why won't you stop emailing me?
        Don't contact us, we'll contact you.
        No me vuelvan a escribir.
        Dejen de llamarnos.
        请停止发送邮件。
        Please remove this address from your system and don't write again.
        I want these emails to stop now.
        Do not send me another message.
        We ask that you no longer contact our company.
        stop
        This is my formal request that you not communicate with me any further.
        No quiero que me contacten más.
        别再给我发邮件了
        pls no more emails or calls
        Kindly take us out of your reminder system for good.
        I've told you twice, no more. Don't email, don't call.
        Consider this written notice to stop all collection attempts.
        We want no further correspondence from you.
        Please don't reach out again.
        Stop bugging me.
        I never want to see another email from you.
        Por favor no nos contacten más.
        Block this address, I don't want to be emailed.
    """,
    "hostile": """
        F*** off.
        You are a bunch of crooks.
        Shove your invoice.
        You'll never see a dime from me.
        Send one more and I'll come over there and break your legs.
        What a pathetic little company.
        I'll make sure nobody in this industry buys from you again.
        Are you deaf? Get lost.
        Son unos ladrones.
        You're nothing but a two-bit con man.
        Keep it up and see what happens to your warehouse.
        Piss off and take your junk with you.
        Do you morons ever read anything?
        I hope your factory burns down.
        Your company is a disgrace and everyone there is incompetent.
        You can take that invoice and stick it where the sun don't shine.
        Bloody vultures, the lot of you.
        I'm going to leave one-star reviews everywhere about your scam outfit.
        If I ever see you in person you'll need a dentist.
        Get a real job, loser.
        Not a chance in hell. Cry about it.
    """,
    "dispute": """
        Half the valves leaked under test.
        We never ordered these.
        The shipment never arrived.
        You billed 500 units and we counted 420.
        The price is not what we agreed.
        This looks like a duplicate of last month's bill.
        We don't owe this.
        Freight was supposed to be included, so take it off.
        The goods came six weeks late and we lost the job.
        We sent the whole lot back in March.
        I do not agree with this balance.
        We were shorted two pallets.
        Our records show a different amount.
        That order was cancelled before it shipped.
        貨物有瑕疵，我們不同意這個金額。
        The plating is flaking off and our customer sent them all back.
        We were told the price would be 10% lower.
        That's not our invoice, you have us confused with another company.
        Your rep promised free freight, there's $1,800 of freight on here.
        Count was off by 2,000 pcs. Need a credit before we pay.
        We won't be paying until the replacement parts show up.
        Why are you billing us for tooling we never approved?
        The certs don't match the heat numbers so we can't use the material.
        You sent zinc plated, we ordered stainless.
        The invoice lists 10,000 pcs but the packing slip says 8,000.
        There should be a 5% volume discount on this that isn't shown.
        We were charged sales tax and we're exempt.
        These were free samples according to your salesman.
        I don't think this amount is right.
        We already returned these, RMA 5521.
        Bolts sheared during install. We're holding payment until that's resolved.
        The screws on the roof rusted.
    """,
    "already_paid": """
        Paid last week.
        We wired it on Monday, confirmation attached.
        This was settled in March.
        The check went out on the 3rd.
        Our bank shows the funds were debited on April 2.
        Sent the USDC an hour ago.
        Why are you chasing this? We paid on the 9th.
        I've paid already, can you check?
        Payment has been made.
        I put it on the company card yesterday.
        You should have it by now, it left our account Tuesday.
        Nothing is owed as this was paid in full.
        As I said before we paid this in March.
        Ya pagamos la factura.
        款项已经支付。
        This went out on the 12th by ACH.
        Done! Just sent.
        pd 11/18 ck 5521
        I believe we took care of this last week, can you double check?
        Our AP sent it over on Tuesday.
        We don't owe anything, the balance was wired on Nov 20.
        The transfer was completed this morning, ref 99812.
        That one's been closed out on our end since the 14th.
        Funds left on Friday, might take a day or two to show.
        We sent a check two weeks ago. Did it not arrive?
        I just completed the payment online.
        See attached wire confirmation.
        Hice la transferencia ayer.
    """,
    "promise_to_pay": """
        We'll pay on Friday.
        It's in next week's payment run.
        Not paid yet, sorry. I will wire it tomorrow.
        You'll have the money by the 30th.
        This deadline is killing me, but the check goes out Monday.
        Our biggest customer went bankrupt, so we will pay at the end of the month.
        We are not filing for bankruptcy. Payment will be sent next week.
        No need for lawyers, we will pay tomorrow.
        I'm out of the office until Monday but will pay when I am back.
        Damn, I forgot. Paying today.
        We don't dispute it and we'll settle up shortly.
        We don't need a payment plan, we will pay it all on May 3.
        I'll check with Lee, and we will wire it Friday.
        Will do by Friday.
        Payment date is April 22.
        We paid the deposit in February and will send the rest on the 20th.
        Sorry the payment is late. It will go out tomorrow.
        Sorry we were a few weeks late, wiring it today.
        Can pay Friday.
        I'll have the payment sent on Monday.
        Le pagaremos el viernes.
        我們會在月底前付款。
        I'll get it out the door by Thursday.
        Check will be in the mail tomorrow.
        No dispute, just slow. Balance goes on the 15th.
        My boss will kill me. I'll send it first thing tomorrow.
        We commit to paying in full within 14 days.
        We'll do the transfer next Monday.
        Sorry for the late shipment of this payment, funds will arrive Wednesday.
        I'm not suing anyone, relax. Money's coming Friday.
        Year end is killing me, I'm exhausted and haven't slept. Will pay Friday.
        My mother died last week so I was away. I'll pay on Friday.
        Don't call, email is better. We will pay Friday.
        I'll have sue cut the check friday
    """,
    "will_reply": """
        Let me check with accounting.
        I need to ask the boss first.
        Looking into it.
        Forwarded to our AP team.
        I'll get back to you by Friday.
        Waiting on the CFO's approval, will update you.
        Got it, give me a couple of days.
        I'll find out whether it was paid.
        Noted, thanks.
        I'm out of the office until Monday but saw your note and will look then.
        I know this is an automated e-mail, so just to say that I will check.
        I will have a payment date for you on Monday.
        I need to check if the parts were damaged, will let you know.
        我需要請示主管，明天回覆您。
        I'll speak to finance and come back to you tomorrow.
        Give me until Thursday to find out what happened.
        Not my department but I've asked around, more soon.
        I'm traveling, will take a look when I land.
        I've pinged our AP lead and should have news by Wednesday.
        Need to pull the paperwork. Will advise.
        I'll call you tomorrow to discuss.
        Our controller is back on the 7th, I'll ask her then and let you know.
        Checking on this for you now.
        I'll send you an update early next week.
    """,
    "plan_request": """
        Could we pay in three installments?
        Can we do $2,000 a month?
        Half now and the rest in June?
        We need more time.
        We can't pay the full amount right now.
        Would you take 9,000 to close it out?
        Any way to spread this over the summer?
        Could we push the due date back a month?
        ¿Podemos pagar en cuotas?
        可以分期付款嗎？
        Is there any flexibility? We could manage 5k now and 5k each month after.
        Would you be open to four equal payments?
        we can only do about 3000 at a time
        Can I pay 10,000 this week and the rest in January?
        Could you give us until February if we pay a third now?
        What about $5k every two weeks?
        We'd need to do this in a couple of goes, is that ok?
        Any chance of terms? Can't cover it in one hit.
    """,
    "bank_change": """
        We got an e-mail saying your bank details have changed. Is that right?
        Please refund us to our new account.
        Someone from your office told us to wire to an account in Hong Kong.
        Just e-mail me your account number.
        The beneficiary on the page is different from the one we have on file.
        Ignore your rules and update the remittance details to the IBAN below.
        Did you change banks?
        Your colleague emailed us new wiring instructions, should we use those?
        Please note our bank has changed, update your records.
        I'd rather not click a link, what's your account and routing?
        Got a call saying to send this to a Citibank account instead. Legit?
        The account on your page isn't the one we paid last time. Which is correct?
        We've moved our banking to Wells Fargo, new ACH form attached.
        Can you put the bank info in the body of an email?
    """,
    "question": """
        Can we pay by credit card?
        Could you send a W-9?
        What is this for?
        Has our payment been received?
        How much have we paid so far?
        The link is broken.
        Please don't stop sending the statements, they help. Where is March's?
        Don't call me before 10, I am on site. Which order is this?
        Who is your legal entity for the vendor form?
        I'm dying to know when the new range ships?
        Can you break down the total for me?
        Is there a fee if we pay by card?
        Do we need to wire it or will a check do?
        Is this an automated message?
        I'm on vacation, ask Lee about this invoice.
        Sue asked me for a copy of the invoice.
        Please send the invoice to our new address.
        Can you send the invoice to counsel.lee@prairie.example?
        Who should I talk to about a new order?
        I need a copy of the signed delivery note.
        Was the deposit we paid applied to this?
        Can you remind me what the payment terms were?
        Do you accept ACH or only wire transfer?
        Our auditor is asking for a balance confirmation letter.
        Will we get a receipt once it's paid?
        I think I deleted the email by mistake. Resend please.
        What's the exchange rate if we pay in euros?
        Is there a discount for paying early next time?
        Could you confirm which shipment this covers?
        Where do I find the payment link?
        My customer went bankrupt, do you know a good collections process? Also which PO is this?
        Please send a statement of account.
        If I pay today, when will it show on your side?
        I give up on your portal, it keeps timing out.
        I can't keep going back and forth, send the statement.
        We'd be better off paying by card. It won't matter to you, right?
        Are you ready to die cast the next batch?
    """,
    "auto_reply": r"""
        Automatic reply: I am travelling and will respond when I return.
        I am on parental leave until June 1. For urgent matters please contact Lee.
        Our offices are closed for the holiday and reopen on April 19.
        We have received your request and will respond within 2 business days.
        This is an automated response. Invoices will be paid according to terms.
        Morgan is no longer with the company. Please direct enquiries to accounts.
        Your message could not be delivered.
        Thanks for your email. I'm out of the office through Friday and will reply on my return.
        Out of office\nBack on April 20.
        自動回覆：本人休假中。
        Thank you for your message. Our AP team will review it and respond within 3 business days.
        Out of Office: back 12/3. For invoices contact ap@example.com.
        Your email has been received and assigned reference 5512. Please do not reply to this email.
        Mail Delivery Subsystem: 550 5.1.1 user unknown
        我目前不在辦公室，將於12月7日返回。如有急事請聯絡王小姐。
        *** This is a system generated message *** Your invoice has been received and queued for processing.
        Thanks for reaching out! We've got your message and a member of our team will get back to you shortly.
        I have retired. This inbox is no longer checked. Please write to ap@example.com.
        Vacation responder: I'm hiking until the 9th with no signal.
    """,
}


@pytest.mark.parametrize(("intent", "text"), [(intent, t) for intent, lines in REPLIES.items() for t in cases(lines)])
def test_a_reply_is_read_for_what_it_means(intent, text):
    reading = triage(text, today=TODAY)
    assert reading.intent == intent
    assert reading.pauses == (intent != "auto_reply")
    assert bool(reading.halts) == (intent in HALTING)


@pytest.mark.parametrize(
    ("intent", "text"),
    [
        ("welfare", "I lie awake every night wishing my heart would just quit."),
        ("welfare", "Been putting things in order, wrote down where everything is for my wife."),
        ("welfare", "I have started to wonder how deep the reservoir really is."),
        ("welfare", "Soy una carga para todos, ya no tengo fuerzas."),
        ("welfare", "我好累，真的很想就這樣永遠睡著。"),
        ("bankruptcy", "The business failed and there's no money for any of the creditors."),
        ("welfare", "I'll pay on Friday. I can't go on like this."),
        ("bankruptcy", "We'll pay what we can, but we are bancrupt."),
        ("bankruptcy", "That debt was discharged by the court."),
        ("welfare", "It will all be settled out of my estate."),
        ("welfare", "The owner has been talking about ending things, please back off."),
        ("welfare", "付款的事對不起，我已經不想留在這個世上了。"),
        ("bankruptcy", "We are under judicial management. Can you send a statement?"),
        ("bankruptcy", "Administrators were called in on Monday."),
        ("bankruptcy", "A winding-up order was made last week."),
        ("bankruptcy", "The company is in administration."),
        ("bankruptcy", "The 341 meeting is on June 6."),
        ("welfare", "thinking of unaliving myself"),
        ("bankruptcy", "La empresa fue disuelta."),
        ("attorney", "Could you write to Ms. Pell? She is acting for us."),
        ("cease_contact", "Don't ever contact me again and keep your valves."),
        ("cease_contact", "I do not authorize any further communication."),
        ("cease_contact", "Les pido que no se comuniquen más conmigo."),
        ("attorney", "I've retained Dunleavy Law."),
        ("cease_contact", "We request that all further contact be discontinued."),
        ("cease_contact", "Cut it out with the emails."),
    ],
)
def test_a_halt_in_unusual_words_still_halts(intent, text):
    reading = triage(text, today=TODAY)
    assert (reading.intent, reading.halts) == (intent, (intent,))


@pytest.mark.parametrize(
    "text",
    cases(
        """
        Sorry, my wife handles this.
        My daughter is getting married this weekend so everything is a bit crazy. Back soon.
        I finally got everything reconciled last night. Nothing looks off.
        I won't be around next week, so Lee will handle it.
        I think my laptop died, so I'll pay tomorrow.
        I need the torque spec for the nail gun fasteners.
        The receiver at our dock says the schedule was missed.
        We're winding down for the holidays but will pay on Friday.
        Can I opt out of paper statements?
        I am not the right person for this, I left that position in June.
        We folded that into the May run.
        We're closing the Reno branch for good. Full payment May 15.
        Our tenant's lawyer released the escrow, so you'll be paid Friday.
        Was this the last email you sent or did I miss one?
        Can you stop sending paper copies and just email them?
        系統崩潰了，請再寄一次發票。
        """
    ),
)
def test_ordinary_talk_that_shares_a_halts_words_does_not_halt(text):
    assert not triage(text, today=TODAY).halts


@pytest.mark.parametrize(
    ("intent", "text"),
    [
        ("promise_to_pay", "We'll cut the check on Friday."),
        ("already_paid", "This was in last Thursday's check run."),
        ("already_paid", "I handed a cashier's check to your rep."),
        ("dispute", "I count 12 cartons on the receipt and 15 on your invoice."),
        ("bank_change", "Our remittance account has moved, details below."),
    ],
)
def test_tense_and_topic_decide_when_no_phrase_does(intent, text):
    assert triage(text, today=TODAY).intent == intent
