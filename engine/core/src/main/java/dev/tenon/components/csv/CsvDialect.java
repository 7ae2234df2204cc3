package dev.tenon.components.csv;

import dev.tenon.data.text.Notation;
import java.nio.charset.Charset;

/**
 * What a reader's settings say about its files.
 *
 * @param delimiter empty to take the one that the header shows
 * @param skipRows the lines above the header, or -1 to recognise them
 */
record CsvDialect(Charset charset, String delimiter, boolean header, long skipRows, Notation notation) {}
