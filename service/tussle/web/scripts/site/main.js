/** The static site's entry point. The order matters: the page starts as soon as it is imported. */
import "./setup.js";
import "../main.js";
