"""Tiny data sets in the published formats, and a loopback mirror that serves them."""

import gzip
import hashlib
import io
import json
import tarfile
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kg.sources import download, pins


def entity(number, name, *molecules):
    keys = ("pubchem_id", "common_name", "cas_id", "flavor_profile")
    molecules = [{**dict(zip(keys, molecule, strict=True)), "xlogp": "1.5"} for molecule in molecules]
    return json.dumps({"entity_id": number, "entity_alias_readable": name, "molecules": molecules})


PUBLISHED = {
    "culinarydb/01_Recipe_Details.csv": '''Recipe ID,Title,Source,Cuisine
1,"Toast, with ""jam""",SITE,British Isles
2,Nothing listed,SITE,Italy
10,Jelly,SITE,Misc.: Portugal
''',
    "culinarydb/02_Ingredients.csv": """Aliased Ingredient Name,Ingredient Synonyms,Entity ID,Category
Egg,egg,0,Meat
Spelt Bread,bread-spelt; loaf-farm=house,7,Bakery
Quince,quince; membrillo=fruit; egg,8,Fruit
Eel,#eel#,9,Fish
Gelatin,gelatin,11,Additive
Pur\u0329e,pur\u0329e,773,Dish
Gelatin,gelatin,1000,Additive
""",
    "culinarydb/03_Compound_Ingredients.csv": (
        "Compound Ingredient Name,Compound Ingredient Synonyms,entity_id,Contituent Ingredients,Category\n"
        'Eggy Toast,toast-eggy,2000,"eggs, bread-spelt, membrillofruit, eggy toast, moon dust",Dish\n'
        'Eel,eel; elver,2001,"eel, gelatin",Seafood\n'
    ),
    "culinarydb/04_Recipe-Ingredients_Aliases.csv": """\
Recipe ID,Original Ingredient Name,Aliased Ingredient Name,Entity ID
1,"2 eggs, beaten",egg ,0
1,1 more egg,egg ,0
10,gelatin,gelatin ,11
1,"a 1"" slice,
toasted",eggy toast ,2000
10,leaf gelatin,gelatin ,1000
10,purée,puree ,773
10,elvers,eel ,2001
""",
    "flavordb/7.json": entity(
        7, "Spelt Bread", (1, "Crustol", "11-22-3@444-55-6", "Toasty@sweet"), (2, "Twinol", "", "")
    ),
    "flavordb/8.json": entity(8, "Quince", (1, "Other name", "", "sweet"), (3, "twinol", "77-88-9", "fruity@")),
    "flavordb/9.json": entity(9, "Eel", (3, "twinol", "77-88-9", "fruity@")),
    "flavordb/11.json": entity(11, "Gelatin"),
    "flavordb/773.json": entity(773, "Purée", (2, "Twinol", "", "")),
    "flavornet/ingr_info.tsv": "# id\tingredient name\tcategory\n0\tolive_oil\tplant derivative\n1\tnull\therb\n"
    "2\tfarnesol\tplant\n3\tPea\tvegetable\n",
    "flavornet/comp_info.tsv": "# id\tCompound name\tCAS number\n0\tfarnesol\t11-22-3,44-55-6,11-22-3\n"
    '1\t"odd"_acid\t.\n2\tcut_short\t1234-56-\n',
    "flavornet/ingr_comp.tsv": "# ingredient id\tcompound id\n0\t1\n0\t0\n2\t0\n",
    "flavornet/map.txt": "Canada\tNorthAmerican\nasian\t\nThai\tSoutheastAsian\n",
    "flavornet/allr_recipes.txt": "Canada\tpea\tolive_oil\tpea\nCanada\tpea\tolive_oil\n",
    "flavornet/epic_recipes.txt": "asian\tpea\nThai\tnull\t\n",
    "flavornet/menu_recipes.txt": "Thai\tpea\tunlisted\n",
}


@pytest.fixture
def published(monkeypatch):
    """The files' contents by name, pinned in place of the real ones."""
    contents = {name: text.encode() for name, text in PUBLISHED.items()}
    checksums = {name: hashlib.sha256(content).hexdigest() for name, content in contents.items()}
    monkeypatch.setattr(pins, "pinned", lambda: checksums)
    return contents


@pytest.fixture
def data_dir(tmp_path, published, mirror):
    """A local copy, with FlavorDB gzipped."""
    for name, content in published.items():
        path = tmp_path / "local" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if name.endswith(".json"):
            path.with_suffix(".json.gz").write_bytes(gzip.compress(content))
        else:
            path.write_bytes(content)
    return tmp_path / "local"


def tar_of(members):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for name, content in members.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return gzip.compress(buffer.getvalue(), mtime=0)


class Mirror(ThreadingHTTPServer):
    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = dict(files)
        self.faults = {}  # name -> what goes wrong in its next answers
        self.asked = []
        self.pack()

    def pack(self):
        """Put CulinaryDB's files in a zip, in a folder and beside the clutter that macOS adds."""
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in self.files.items():
                if name.endswith(".csv"):
                    archive.writestr(name.replace("culinarydb/", "__MACOSX/._"), b"clutter")
                    archive.writestr(name.replace("culinarydb/", "Some Folder/"), content)
        self.files["culinarydb/CulinaryDB.zip"] = buffer.getvalue()
        entities = {f"repo-1/data/{name}": content for name, content in self.files.items() if name.endswith(".json")}
        self.files["flavordb/FlavorDB.tar.gz"] = tar_of({"repo-1/other/7.json": b"another file", **entities})


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.lstrip("/")
        self.server.asked.append(name)
        fault = (self.server.faults.get(name) or [None]).pop(0)
        if fault == "hang up":
            return
        if fault and fault.startswith("wait "):
            self.send_response(429)
            self.send_header("Retry-After", fault.removeprefix("wait "))
            self.end_headers()
            return
        if fault == "busy" or name not in self.server.files:
            self.send_error(503 if fault else 404)
            return
        body = b"<html>Please sign in</html>" if fault == "page" else self.server.files[name]
        self.send_response(200)
        if fault != "cut unannounced":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault in ("cut", "cut unannounced") else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(published, monkeypatch):
    with Mirror(published) as server:
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        monkeypatch.setenv("MIREPOIX_MIRROR", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(download, "RETRIES", 0)
        yield server
        server.shutdown()
