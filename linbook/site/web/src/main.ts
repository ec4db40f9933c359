// What every page loads. Heavy parts are bundled apart and fetched when needed.
import "./checks";
import "./cite";
import "./explorable";
import "./language";
import "./live";
import "./page";
import "./practice";
import "./progress";
import "./saved-work";
