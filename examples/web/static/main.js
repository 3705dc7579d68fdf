import { openLobby } from "./lobby.js";
import { sitDown } from "./seat.js";

// A seat's link ends in #token. Without one, this is the lobby.
addEventListener("hashchange", () => location.reload());
if (location.hash.length > 1) sitDown(location.hash.slice(1));
else openLobby();
