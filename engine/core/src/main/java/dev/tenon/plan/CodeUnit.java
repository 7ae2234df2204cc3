package dev.tenon.plan;

import dev.tenon.language.Environment;
import dev.tenon.language.Program;

/** An attribute's code as it was compiled, parameters expanded, with what it was checked against. */
public record CodeUnit(String code, Environment environment, Program program) {}
