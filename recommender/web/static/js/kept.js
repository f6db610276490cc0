// Her things, which this browser keeps for tomorrow.

const KEY = "mirepoix";
const NOTHING = { diet: [], without: [], have: [], usesHave: false, prices: "" };
let unsaved = null; // A browser that refuses to store them still has them until the page is closed.

export function kept() {
  try {
    return unsaved ?? { ...NOTHING, ...JSON.parse(localStorage.getItem(KEY)) };
  } catch {
    return NOTHING;
  }
}

export function keep(changes) {
  const things = { ...kept(), ...changes };
  try {
    localStorage.setItem(KEY, JSON.stringify(things));
    unsaved = null;
  } catch {
    unsaved = things;
  }
}

export const isKeeping = () => unsaved === null;
