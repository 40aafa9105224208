/* Rasterises glyphs with stb_truetype (Debian: libstb-dev, fonts-dejavu-core).
 */
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb/stb_truetype.h>

#include <stdio.h>

static unsigned char font_file[1 << 20];

int main(void) {
  FILE *file = fopen("/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf", "rb");
  stbtt_fontinfo font;
  if (!file || !fread(font_file, 1, sizeof font_file, file) ||
      !stbtt_InitFont(&font, font_file, 0))
    return 1;
  long ink = 0;
  for (int height = 8; height < 72; height += 2)
    for (int letter = 33; letter < 1200; letter++) {
      int width, rows;
      unsigned char *bitmap = stbtt_GetCodepointBitmap(
          &font, 0, stbtt_ScaleForPixelHeight(&font, (float)height), letter,
          &width, &rows, NULL, NULL);
      if (bitmap)
        ink += bitmap[width * rows / 2];
      stbtt_FreeBitmap(bitmap, NULL);
    }
  printf("%ld\n", ink);
}
