package dev.tenon.builtin.db.dialect;

/** @param schema empty for a table that is found without it */
public record TableName(String schema, String name) {
    /** As users write it, without quotes. */
    @Override
    public String toString() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
