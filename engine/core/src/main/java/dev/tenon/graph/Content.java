package dev.tenon.graph;

/** What an XML element can hold. */
public sealed interface Content permits Element, Content.Text, Content.Comment, Content.Instruction {
    /** Character data, however the file spelled it. */
    record Text(String text) implements Content {}

    record Comment(String text) implements Content {}

    /** A processing instruction. */
    record Instruction(String target, String data) implements Content {}
}
