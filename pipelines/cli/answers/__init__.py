"""How the terminal shows each question's answer."""

from pipelines.cli.answers import allergens, amounts, balance, fixing, pairing, reading

FORMS = {
    name: form for room in (pairing, fixing, allergens, balance, amounts, reading) for name, form in room.FORMS.items()
}
