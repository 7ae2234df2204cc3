/** What the file readers and writers share. */
@NullMarked
package dev.tenon.components.files;

import org.jspecify.annotations.NullMarked;
