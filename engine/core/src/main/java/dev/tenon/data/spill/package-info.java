/** The memory budget, and the one mechanism by which rows that exceed it go to disk. */
@NullMarked
package dev.tenon.data.spill;

import org.jspecify.annotations.NullMarked;
