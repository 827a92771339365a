// The thread that searches for a hint.

import { adviceOn } from "./advice.js";

addEventListener("message", ({ data }) => postMessage(adviceOn(data)));
