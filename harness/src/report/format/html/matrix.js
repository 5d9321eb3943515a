// Filters the rows of the grid.

const form = document.getElementById("filters");
const rows = [...document.querySelectorAll("#grid tbody tr")];

function filter() {
  const { text, show } = Object.fromEntries(new FormData(form));
  const terms = text.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const verdicts = new Set([...row.querySelectorAll("td[class]")].map((cell) => cell.className));
    const isWanted = { failed: verdicts.has("fail"), unlike: verdicts.size > 1 }[show] ?? true;
    const words = row.cells[0].textContent.toLowerCase();
    row.hidden = !(isWanted && terms.every((term) => words.includes(term)));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  document.getElementById("shown").textContent = `Scenarios shown: ${shown} of ${rows.length}`;
}

form.addEventListener("input", filter);
form.addEventListener("submit", (event) => event.preventDefault());
form.hidden = false;
filter();
