// Conveniences only: every page works without this file.
"use strict";

// Twice a second keeps a payment within a second of the ten-second poll that finds it.
const LOOK_EVERY_MS = 500;
const all = (selector) => [...document.querySelectorAll(selector)];
const watch = document.querySelector("[data-watch]");

// Whether the balance has moved since this page was drawn. The wallet button asks too, before it pays.
async function pageIsStale() {
  const response = await fetch(`${watch.dataset.watch}status/`);
  if (response.status === 404) return true;
  return response.ok && (await response.json()).fingerprint !== watch.dataset.fingerprint;
}

function showLatest() {
  const method = document.querySelector("[data-tab][aria-current]")?.dataset.tab;
  location.replace(watch.dataset.watch + (method ? `?method=${method}` : ""));
}

if (watch) {
  let typing = false;
  document.addEventListener("input", () => { typing = true; });
  const look = async () => {
    if (!document.hidden && await pageIsStale().catch(() => false)) {
      // Reloading under someone's fingers would lose what they typed.
      if (typing) watch.firstElementChild.hidden = false; else showLatest();
      return;
    }
    setTimeout(look, LOOK_EVERY_MS);
  };
  setTimeout(look, LOOK_EVERY_MS);
}

for (const tab of all("[data-tab]")) {
  tab.addEventListener("click", (event) => {
    event.preventDefault();
    for (const other of all("[data-tab]")) other.removeAttribute("aria-current");
    tab.setAttribute("aria-current", "true");
    for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== tab.dataset.tab;
    for (const field of all("input[name=method]")) field.value = tab.dataset.tab;
    history.replaceState(null, "", tab.href);
  });
}

for (const button of all("[data-print]")) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}

for (const form of all("[data-ticks]")) {
  const showTotal = () => {
    const ticked = [...form.querySelectorAll(":checked")].map((box) => box.dataset);
    const sum = (name) => ticked.reduce((total, box) => total + Number(box[name]), 0) / 1e6;
    const currencies = new Set(ticked.map((box) => box.currency));
    const style = { style: "currency", currency: ticked[0]?.currency };
    form.querySelector("[data-total]").textContent =
      currencies.size === 1 ? `: ${(sum("amount") || sum("outstanding")).toLocaleString("en-US", style)}` : "";
  };
  form.addEventListener("change", showTotal);
  showTotal();
}
