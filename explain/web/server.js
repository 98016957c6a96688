// The app's one store, and the requests of routes.py.

const store = new Store(CONFIG.defaults, true);
const notices = new Store({ geometry: "", link: "" }, false);

const address = (path, fields = {}) => `${window.gradio_config?.root ?? ""}/swin/${path}?${new URLSearchParams(fields)}`;
const pairOf = (text) => {
  const [first, second = first] = text.split(/[x×,]/i).map(Number);
  return [first, second];
};

async function ask(path, fields) {
  try {
    return await (await fetch(address(path, fields), { headers: { accept: "application/json" } })).json();
  } catch {
    return { error: "the server doesn't answer", unreachable: true };
  }
}

const GEOMETRY_FIELDS = ["size", "window", "shift", "token"];
let lastProposal;

// Only the server knows which geometries are valid, so the store takes one after it has agreed.
async function propose(changes) {
  const proposal = (lastProposal = ask("state", { ...store.pick(GEOMETRY_FIELDS), ...changes }));
  const { state, notes, error } = await proposal;
  if (proposal !== lastProposal) return { overtaken: true };
  if (error) return { error };
  notices.set({ geometry: notes.join(" ") });
  store.set(Object.fromEntries([...GEOMETRY_FIELDS, ...Object.keys(changes)].map((name) => [name, state[name]])));
  return {};
}

const tourState = (number) => ({ ...CONFIG.tour[number - 1]?.state, tour: number });

async function openLink() {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  const { state, notes } = await ask("link", { ...CONFIG.tour[query.tour - 1]?.state, ...query });
  notices.set({ link: notes?.join(" ") ?? "" });
  store.set(state ?? {});
}

function linkQuery() {
  const { state } = store;
  const usual = { ...CONFIG.defaults, ...CONFIG.tour[state.tour - 1]?.state }; // what opening the link would assume
  const always = state.tab in CONFIG.summaries || GEOMETRY_FIELDS.some((name) => state[name] !== usual[name]) ? GEOMETRY_FIELDS : [];
  const names = Object.keys(usual).filter((name) => name !== "photo" && (name === "tab" || always.includes(name) || state[name] !== usual[name]));
  const query = new URLSearchParams(store.pick(names));
  const theme = new URLSearchParams(location.search).get("__theme");
  if (theme) query.set("__theme", theme);
  return `?${query}`.replaceAll("%2C", ",");
}

const ready = openLink();
