/** The code editor. */
@NullMarked
package dev.tenon.designer.code;

import org.jspecify.annotations.NullMarked;
