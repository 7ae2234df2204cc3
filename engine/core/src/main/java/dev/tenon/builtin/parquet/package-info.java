/**
 * The Parquet reader and writer. A file is a series of row groups, each with one chunk of pages for each column, and a
 * footer that says where they are. parquet-java parses the footer and the page headers, encodes all values and decodes
 * the rarer encodings. Plain and dictionary pages, which most files consist of, are decoded here in bulk.
 */
@NullMarked
package dev.tenon.builtin.parquet;

import org.jspecify.annotations.NullMarked;
