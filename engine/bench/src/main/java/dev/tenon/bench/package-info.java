/** Runs Tenon beside its peers as whole processes, checks that the results agree, and prints the ratios. */
@NullMarked
package dev.tenon.bench;

import org.jspecify.annotations.NullMarked;
