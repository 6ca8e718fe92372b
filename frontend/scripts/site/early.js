// What must run before the first paint. It is the one script that is not loaded as a module.

import "./first-paint.js";
import "./once.js";
