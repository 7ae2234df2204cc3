/** Key equality, order and hash, for every join, sort and group. */
@NullMarked
package dev.tenon.data.key;

import org.jspecify.annotations.NullMarked;
