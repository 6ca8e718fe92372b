import pytest

from games.engine import RecordError, deal_of, read_record
from games.engine.records import reading_of
from tests.support.typed_deals import AS_IT_COMES, CLEAR, DEAL, IN_ROWS


@pytest.mark.parametrize("layout", CLEAR)
@pytest.mark.parametrize("around", ["{}", "My game\nRules: classic\n{}\nMoves: 3S>8"])
def test_a_deal_is_read_however_it_is_set_out(layout, around):
    record, as_rows = reading_of(around.format(CLEAR[layout]))
    assert (record.deal, as_rows) == (DEAL, None)


def test_lines_of_ten_are_read_as_ever_and_the_other_reading_is_offered():
    record, as_rows = reading_of(IN_ROWS)
    assert (record.deal, as_rows.deal) == (AS_IT_COMES, DEAL)


def test_a_seed_or_moves_that_fit_one_reading_settle_it():
    for settled in (f"Seed: case-0\n{IN_ROWS}", f"{IN_ROWS}\nMoves: 3S>8 8H>10 7C>7 AS>1"):
        record, as_rows = reading_of(settled)
        assert (record.deal, as_rows) == (DEAL, None)


def test_records_that_opened_in_the_first_release_open_as_they_did():
    other = deal_of("1")
    for title in (
        "Stock: 6C 5S",
        "AS KS",
        "Rows: my own count",
        "Rows:\nmy game",
        "Rows: 7H 8H",
        "Reserve: none",
    ):
        assert read_record(f"{title}\nSeed: 1").deal == other
        assert read_record(f"{title}\nDeal: {' '.join(other)}").deal == other
    short_first = [DEAL[:2], *(DEAL[start : start + 5] for start in range(2, 52, 5))]
    text = "\n".join(map(" ".join, short_first))
    assert read_record(f"Deal: {text}\nMoves: 3S>8 8H>10 7C>7 AS>1").deal == DEAL


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (CLEAR["bare"].replace("QH", "QX"), "Line 3: “QX” is not a card"),
        (CLEAR["numbered"].replace("Pile 2", "Pile 3"), "Pile 3 is out of place"),
        (CLEAR["talon"].replace("5S\r\n8C", "5S 8C\r\n"), "The reserve has two cards"),
        (CLEAR["colons"].replace("Deal", "Rows").replace(":\r\n:", ":"), "“Rows:” takes five"),
        (f"{CLEAR['rows']}\nDeal: AS", "Keep either “Deal:” or “Rows:”"),
        (CLEAR["bare"].replace("KD", "KD\0"), "Line 4: This line holds a control character, NUL"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_deal_that_is_set_out_wrongly_names_the_cause(source, message):
    with pytest.raises(RecordError, match=message):
        read_record(source)
