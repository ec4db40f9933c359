// The theme's conveniences. Every page can be read without them.
import { setUpAnchors } from "./anchors";
import { setUpContents } from "./contents";
import { setUpCopyButtons } from "./copy";
import { setUpOverflow } from "./overflow";
import { setUpPlace } from "./place";
import { setUpPreviews } from "./previews";
import { keepPunctuationWithFormulas } from "./punctuation";
import { setUpThemeToggle } from "./theme";

keepPunctuationWithFormulas();
setUpThemeToggle();
setUpContents();
setUpAnchors();
setUpPlace();
setUpPreviews();
setUpCopyButtons();
setUpOverflow();
