package dev.tenon.designer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Two small files and a graph that joins them. Of six orders three match, two only if trimmed, and one never. */
final class Shop {
    static final String GRAPH = """
            <?xml version="1.0" encoding="UTF-8"?>
            <Graph name="shop">
              <Global/>
              <Phase number="0">
                <Node id="ORDERS" type="CSV_READER" guiX="0" guiY="0" fileURL="orders.csv"/>
                <Node id="CUSTOMERS" type="CSV_READER" guiX="0" guiY="160" fileURL="customers.csv"/>
                <Node id="JOIN" type="HASH_JOIN" guiX="272" guiY="40" joinKey="$customer=$code">
                  <attr name="transform"><![CDATA[function transform() {
              $out[0].order = $in[0].order_id;
              $out[0].who = $in[1].name;
              return ALL;
            }
            ]]></attr>
                </Node>
                <Node id="OUT" type="CSV_WRITER" guiX="576" guiY="80" fileURL="out.csv"/>
                <Edge id="orders" fromNode="ORDERS:0" toNode="JOIN:0"/>
                <Edge id="customers" fromNode="CUSTOMERS:0" toNode="JOIN:1"/>
                <Edge id="joined" fromNode="JOIN:0" toNode="OUT:0"/>
              </Phase>
            </Graph>
            """;

    private Shop() {}

    static Path orders(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("orders.csv"),
                "order_id,customer,amount\n1,A1,10.50\n2,B2,4.00\n3,A1 ,7.25\n4,Z9,1.00\n5, C3,2.00\n6,C3,3.00\n");
    }

    static Path customers(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("customers.csv"),
                "code,name,city\nA1,Ada,Oslo\nB2,Ben,Lyon\nC3,Chloe,Graz\nD4,Dev,Leeds\n");
    }

    static Path graph(Path folder) throws IOException {
        return graph(folder, GRAPH);
    }

    static Path graph(Path folder, String xml) throws IOException {
        orders(folder);
        customers(folder);
        return Files.writeString(folder.resolve("shop.grf"), xml);
    }
}
