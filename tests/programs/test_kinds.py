"""Each kind of transformation, from as few examples as a person would need."""

import pytest

from quartum import Transformation, transform

# Rows are parted by `|`, an input from its result by `>`, and columns by `^`. The number says how many are shown.
CASES = """
1 John Smith>Smith, J.|Mary Jones>Jones, M.|Émile Zola>Zola, É.
1 John Smith>Smith, John|Mary Ann Jones>Jones, Mary Ann|Al Wu >Wu, Al
1 SMITH, JOHN>John Smith|VAN DYKE, DICK>Dick Van Dyke|O'NEIL, JEAN-LUC>Jean-Luc O'Neil
1 Иван Петров>Петров И.|Анна Сидорова>Сидорова А.
1 José García>jose.garcia@corp.com|Zoë Müller>zoe.muller@corp.com|Łukasz Żak>lukasz.zak@corp.com
1 ılık izmir>ILIK İZMİR|iğne>İĞNE
1 Straße>STRASSE|Maße>MASSE
1 /usr/bin/python>/usr/bin|/home/ann/docs/a.txt>/home/ann/docs
1 Price (USD) list>USD|Weight (kg)>kg|Size (sq ft) total>sq ft
1 12 Main St, Springfield, IL>Springfield|9 Oak Ave, New York, NY>New York
1 love this #sunset pic>#sunset|#monday blues>#monday|at the beach #fun>#fun
1 555.123.4567>+1 555 123 4567|800.987.6543>+1 800 987 6543
1 2025550143>(202) 555-0143|3125550178>(312) 555-0178
1 (425) 555-1234>425-555-1234|2065550000>206-555-0000|360.555.2222>360-555-2222
1 4111111111111234>************1234|30000000000004>**********0004
1 001A2B3C4D5E>00:1A:2B:3C:4D:5E|FFEE11223344>FF:EE:11:22:33:44
1 United Nations>UN|North Atlantic Treaty Organization>NATO
1 John Ronald Tolkien>Tolkien, J.R.|Jane Austen>Austen, J.|George Raymond Richard Martin>Martin, G.R.R.
1 firstName>first_name|userHTTPAgent>user_http_agent|id>id
1 first_name>firstName|last_login_date>lastLoginDate
1 Crème Brûlée Recipe!>creme-brulee-recipe|Top 10 tips>top-10-tips
1 www.example.com>com.example.www|x.y.z.w>w.z.y.x
2 12 Main St>12 Main Street|9 St Ann Rd>9 Street Ann Rd|1 Stone St>1 Stone Street
2 ab>ab....|wxyz>wxyz..|q>q.....
1 Nancy^Free^17>Nancy F. (17)|Al^Wu^8>Al W. (8)
1 Ann^^Lee>Ann Lee|Bob^J^Ray>Bob J Ray
2 apple pie^apple>pie|big red dog^red>big dog|tea time^time>tea
1 1234567>1,234,567|89012>89,012|5>5
1 36345645>3,63,45,645|100000>1,00,000
1 1.234,56 €>1234.56|999.999,99 €>999999.99
1 1234.5>1.234,50|0.126>0,13
1 7>007|42>042|1234>1234
1 3.14659>3.15|2.675>2.68|-0.001>0.00
1 0.25>25%|0.6>60%|1.205>120.5%
1 1234567>1.2M|25000000>25.0M
2 913>915|786>790|601>605
1 163>160-169|9>0-9|-3>-10--1
2 10>25.4|2>5.08|100>254
1 90>1:30|45>0:45|1500>25:00
1 1:01:05>3665|0:00:59>59
2 -1234.5>(1,234.50)|2000>2,000.00|-7>(7.00)|15000>15,000.00
2 (425) 555-1234>555|2067770000>777|360.888.2222>888
2 JOHN SMITH>John Smith|al  wu>Al Wu|o'neil   jean-luc>O'Neil Jean-Luc
1 Ann>INSERT INTO t VALUES ('Ann');|Bob Lee>INSERT INTO t VALUES ('Bob Lee');
1 Paris, France>Paris|New York, USA>New York
1 15 January 2024>15 Jan 2024|3 September 2023>3 Sep 2023
1 13:45>1:45|18:20>6:20
1 S01E05>Season 1 Episode 5|S03E12>Season 3 Episode 12
1 International Business Machines>IBM|united nations>UN
4 John Smith>Smith|Mary Jones>Jnoes|Al Wu>Wu|Bo Li>Li|Ann van Dyke>Dyke
4 AB-104>104|C-375>735|DE-92>92|F-6810>6810|C-11>11
1 a:one>one|b:=1+2>=1+2|c:007>007
2 1>1st|2>2nd|23>23rd|111>111th
2 one two three>3|a b>2|w x y z>4
2 5^3>15|2^8>16|10^1.5>15
1 2020-01-15^2020-02-25>41|2020-02-01^2020-03-01>29
1 2024-01-15>January 15, 2024|3 Jul 2021>July 3, 2021|19991231>December 31, 1999
1 2024-03-19>Tuesday|2024-03-22>Friday
1 2024-08-19>Q3 2024|2021-01-22>Q1 2021
1 2024-08-19>2024-W34|2021-03-22>2021-W12
1 2024-03-20>2024-03-18|2024-01-01>2024-01-01|2023-01-01>2022-12-26
1 3. März 2021>2021-03-03|14. Oktober 1999>1999-10-14
1 2021-03-04>4 de marzo de 2021|1999-10-14>14 de octubre de 1999
1 2021-03-04>4 марта 2021|2000-05-01>1 мая 2000
1 2021^3^4>Mar 4, 2021|1999^10^14>Oct 14, 1999
1 3>March|12>December
1 1700000000>2023-11-14|946684800>2000-01-01
1 Order #123 shipped 2020-06-05>123: Jun 5|Order #9 shipped 2021-12-25>9: Dec 25
1 14:30>2:30 PM|00:15>12:15 AM|12:00>12:00 PM
1 2021-03-04 18:20>2021-03-04 18:15|2021-03-04 07:59>2021-03-04 07:45
1 6:25PM>6:00PM-6:30PM|11:34PM>11:30PM-12:00AM
1 11:12:29>10:00:00AM-11:59:59AM|08:29:52>8:00:00AM-9:59:59AM
2 ann@x.org>ann@x.org|bob>bob@corp.com|cy@y.net>cy@y.net|dee>dee@corp.com
2 [A-1>[A-1]|[B-22]>[B-22]|[C-3>[C-3]|[D-4]>[D-4]
2 John A. Smith>A.|Mary Jones>|Peter Q. Parker>Q.|Al Wu>
4 85>pass|40>fail|90>pass|12>fail|77>pass|33>fail
4 red apple>yes|green pear>no|big red car>yes|blue sky>no|old red hat>yes|tall tree>no
4 sagen>gesagt|machen>gemacht|gehen>gegangen|lachen>gelacht|kaufen>gekauft
3 leiten>Leitung|werben>Werbung|wandeln>Wandlung|zahlen>Zahlung
4 かく>かかない|よむ>よまない|まつ>またない|はなす>はなさない|あそぶ>あそばない
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n"))
def test_the_other_rows_follow_the_examples(case):
    shown, text = case.split(" ", 1)
    pairs = [row.split(">") for row in text.split("|")]
    rows = [(tuple(given.split("^")) if "^" in given else given, result) for given, result in pairs]
    examples, asked = rows[: int(shown)], rows[int(shown) :]
    inputs = [given for given, _ in asked]
    learned = Transformation.learn(examples, inputs)
    assert [answer and answer.text for answer in learned.stream(inputs)] == [result for _, result in asked]
    assert [learned.text(given) for given, _ in rows] == [result for _, result in rows]
    assert learned.description.endswith(".")


@pytest.mark.parametrize(("telling", "wanted"), [("25/06/2021", "5 June 2021"), ("06/25/2021", "6 May 2021")])
def test_another_row_settles_day_against_month(telling, wanted):
    answer, *_ = transform([("03/03/2020", "3 March 2020")], ["05/06/2021", telling])
    assert answer.text == wanted
    assert answer.confidence > 0.7


def test_dates_with_another_separator_may_have_another_order():
    inputs = ["25/06/2021", "05/06/2021", "06-25-2021", "05-06-2021"]
    answers = transform([("13/03/2020", "March")], inputs)
    assert [answer.text for answer in answers] == ["June", "June", "June", "May"]


def test_the_program_that_fits_every_row_is_preferred():
    examples = [("box 12", "12")]
    assert transform(examples, ["big box 7 x"] * 2 + ["9 boxes", "no. 5 of them"])[0].text == "7"
    assert transform(examples, ["crate B7"])[0].text == "B7"
