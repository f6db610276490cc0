from kg.reading.synonyms import known_synonyms
from kg.reading.words import name_key


def test_our_names_join_a_source_s():
    assert known_synonyms(["eggplant"], {"eggplant": ("Melanzana",)}) == {
        "eggplant": ("aubergine", "baingan", "brinjal", "melanzana")
    }


def test_a_real_name_is_nobody_s_synonym():
    assert "cacao" in known_synonyms(["cocoa"], {})["cocoa"]
    assert "cacao" not in known_synonyms(["cocoa", "cacao"], {}).get("cocoa", ())


def test_a_source_s_wrong_synonym_is_refused():
    assert known_synonyms(["baking powder"], {"baking powder": ("baking soda",)}) == {}


def test_keys_ignore_spelling_but_not_meaning():
    assert name_key("Jalapeño Chillies") == name_key("jalapeno chili")
    assert name_key("lemon grass") == name_key("lemongrass")
    assert name_key("bò") != name_key("bơ")
    assert name_key("rosé") != name_key("rose")
