import { drawPictures } from "../lib/pictures.js";

drawPictures();
