// Each group stays as the person left it, except that the page they are on is always in sight.
for (const group of document.querySelectorAll(".rf-nav details")) {
  const key = `recoverflow.sidebar.${group.dataset.group}`;
  const chosen = localStorage.getItem(key);
  if (chosen && !group.querySelector("[aria-current]")) group.open = chosen === "open";
  group.firstElementChild.addEventListener("click", () => localStorage.setItem(key, group.open ? "shut" : "open"));
}
addEventListener("load", () => document.querySelector(".rf-nav [aria-current]")?.scrollIntoView({ block: "nearest" }));
