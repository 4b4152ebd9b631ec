// What the user can do about a file that the service cannot read, by its true format.

const REMEDIES = {
  saveAsWord: ".doc .dot .wps .rtf .odt .pages",
  saveAsSlides: ".ppt .pps .dps .odp .key",
  recognize: ".png .jpg .jpeg .gif .bmp .tif .tiff .webp .heic",
  unpack: ".zip .rar .7z .tar .tgz .bz2 .xz",
};

export function remedyFor(format) {
  return Object.keys(REMEDIES).find((remedy) => REMEDIES[remedy].split(" ").includes(format)) ?? "convert";
}

export const megabytes = (info) => (info ? info.largest_body >> 20 : "?");
