// The page of a molecule.

import { html } from "../dom.js";
import { get } from "../server.js";
import { MOLECULE, counted, moleculePage } from "../words.js";
import { foodChips, nearest, section } from "./pieces.js";

const moleculeChips = (names) =>
  html(
    "div.chips",
    names.map((name) => html("a.chip", { href: moleculePage(name) }, name)),
  );

export async function moleculeEntry(run, text, signal) {
  const { name, cas, pubchem, flavours, ingredients } = await get("/page/molecule", { name: text }, signal);
  const neighbours = nearest(name, MOLECULE, moleculeChips);
  const content = [
    html("h1.molecule", name),
    flavours.length > 0 && html("p.flavours", flavours.join(", ")),
    html(
      "dl",
      cas.length > 0 && [html("dt", "CAS"), html("dd", cas.join(", "))],
      pubchem && [
        html("dt", "PubChem"),
        html("dd", html("a", { href: `https://pubchem.ncbi.nlm.nih.gov/compound/${pubchem}` }, pubchem)),
      ],
    ),
    section(`In ${counted(ingredients.length, "food")}`, foodChips(run, ingredients)),
    section("Nearest in the graph", neighbours.element),
  ];
  return { content, lit: ingredients, update: neighbours.update };
}
