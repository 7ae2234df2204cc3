/** What the file readers and writers share. */
@NullMarked
package dev.tenon.builtin.files;

import org.jspecify.annotations.NullMarked;
