// Added to the end of simcord's script, so that commands, threads and links to posts can be tapped.
{
  const box = document.querySelector("#channel-composer-input");
  const title = document.querySelector("#channel-name");

  const go = (name) =>
    fetch(`/go?to=${encodeURIComponent(name)}`, { headers: { "X-Simcord-Capability": location.hash.slice(1) } });

  async function fillIn(command) {
    document.querySelector(".command-context-close")?.click();
    box.focus();
    box.value = command;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    // The list of commands may still be on its way.
    for (let tries = 0; tries < 100 && box.value === command; tries += 1) {
      const entry = [...document.querySelectorAll(".command-entry strong")].find((each) => each.textContent === command);
      if (entry) return entry.click();
      await new Promise((resume) => setTimeout(resume, 50));
    }
  }

  document.querySelector("#channel-message-list").addEventListener("click", (event) => {
    const { target } = event;
    const text = target.textContent;
    const link = target.closest('a[href^="https://discord.com/channels/"]');
    if (link) {
      event.preventDefault(); // There is no such post on the real Discord.
      document.querySelector(`.channel-message[data-message-id="${link.href.split("/").pop()}"]`)?.scrollIntoView();
    } else if (target.matches(".command-mention")) fillIn(text);
    else if (target.matches(".mention") && text.startsWith("#")) go(text.slice(1));
    else if (target.matches(".thread-summary")) go(text.slice(0, text.lastIndexOf(" · ")));
  });

  const back = Object.assign(document.createElement("button"), { id: "back-to-play", textContent: "Back to #play" });
  back.addEventListener("click", () => go("play"));
  document.querySelector(".channel-header").append(back);
  const showInThreads = () => { back.style.display = ["", "play"].includes(title.textContent) ? "none" : ""; };
  new MutationObserver(showInThreads).observe(title, { childList: true });
  showInThreads();
}
