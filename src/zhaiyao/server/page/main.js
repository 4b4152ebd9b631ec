import { startCards } from "./cards.js";
import { startContent } from "./content.js";
import { startControls } from "./controls.js";
import { startNotices } from "./notices.js";
import { startOverview } from "./overview.js";
import { startRefreshing } from "./refresh.js";
import { startSource } from "./source.js";
import { startStorage } from "./storage.js";
import { startWords } from "./words.js";

startStorage();
startWords();
startNotices();
startContent();
startSource();
startControls();
startCards();
startOverview();
startRefreshing();
