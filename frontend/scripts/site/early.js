// Code that must run before the first paint. This is the only script not loaded as a module.

import "./first-paint.js";
import "./once.js";
