// The last score stays up if the room closes or the lobby is out of reach.
async function refresh() {
  try {
    const response = await fetch(location.href);
    if (response.ok) {
      const page = new DOMParser().parseFromString(await response.text(), "text/html");
      document.querySelector("main").replaceWith(page.querySelector("main"));
    }
  } catch {
    // try again at the next turn
  }
  setTimeout(refresh, 1000);
}

refresh();
