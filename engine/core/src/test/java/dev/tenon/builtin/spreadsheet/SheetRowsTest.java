package dev.tenon.builtin.spreadsheet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tenon.data.TenonException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFCellStyle;
import org.apache.poi.hssf.usermodel.HSSFRow;
import org.apache.poi.hssf.usermodel.HSSFSheet;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows are compared as "number: cells", with text in angle brackets and ? for a formula without a value. */
class SheetRowsTest {
    private Path file;

    @BeforeEach
    void name(@TempDir Path folder) {
        file = folder.resolve("book");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            General                    | 19.989999999999998     | 19.99
            General                    | 0.30000000000000004    | 0.30000000000000004
            General                    | 0.33333333333333331    | 0.3333333333333333
            General                    | 7.0000000000000007E-2  | 0.07
            General                    | 9.9999999999999992E+22 | 100000000000000000000000
            General                    | 9007199254740993       | 9007199254740993
            General                    | 1200                   | 1200
            Standard                   | 12                     | 12
            0.00                       | 3.3000000000000003     | 3.30
            0.00                       | 2.675                  | 2.675
            0.00                       | 1234567890123.401      | 1234567890123.401
            #,##0                      | 434.99999999999994     | 435
            0%                         | 0.30000000000000004    | 0.3
            0.00E+00                   | 1500                   | 1500
            0 days                     | 3                      | 3
            [Red]0.0 "h";-0.0          | 3                      | 3.0
            00000                      | 1234                   | <01234>
            00000                      | 12345                  | 12345
            00 "kg"                    | 12                     | 12
            00000-0000                 | 12345678               | <01234-5678>
            00000\\-0000               | 912345678              | <91234-5678>
            000\\.000\\.000\\-00       | 1234567890             | <012.345.678-90>
            (000) 000                  | 12345678               | <(12345) 678>
            [<=99999]00000;00000-0000  | 501                    | <00501>
            [<=99999]00000;00000-0000  | 5010001                | <00501-0001>
            00000-0000                 | 1.5                    | 1.5
            yyyy-mm-dd                 | 45000.5                | 2023-03-15T12:00
            [$-409]mmm;@               | 1                      | 1900-01-01T00:00
            d";"m                      | 61                     | 1900-03-01T00:00
            yyyy-mm-dd                 | -1                     | -1
            mm:ss.00                   | 0.000011574074         | 00:00:01
            [h]:mm                     | 0.5                    | 12:00
            [mm]                       | 1.5                    | 1.5
            """)
    void aFormatSaysWhatANumberIs(String format, String stored, String value) throws IOException {
        assertThat(rows(new XlsxFile().format(format).rows("<row><c s='1'><v>" + stored + "</v></c></row>")))
                .containsExactly("1: " + value);
    }

    @Test
    void everyBinaryNumberComesBackAsItself() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            double number = random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30);
            BigDecimal stored = new BigDecimal(number).round(new MathContext(17));
            assertThat(((BigDecimal) CellValues.number(stored, CellFormat.GENERAL)).doubleValue())
                    .isEqualTo(number);
        }
    }

    @Test
    void onlyTheFormatOfTheCellItselfCounts() throws IOException {
        XlsxFile book = new XlsxFile()
                .styles("""
                        <numFmts><numFmt numFmtId='14' formatCode='0.0'/><numFmt numFmtId='164' formatCode='0.00'/></numFmts>
                        <cellStyleXfs><xf numFmtId='22'/></cellStyleXfs>
                        <cellXfs><xf numFmtId='0'/><xf numFmtId='14'/><xf numFmtId='164'/><xf numFmtId='22'/></cellXfs>
                        <dxfs><dxf><numFmt numFmtId='164' formatCode='yyyy'/></dxf><dxf><numFmt numFmtId='0' formatCode='d'/></dxf></dxfs>""")
                .rows("<row><c><v>45000.5</v></c><c s='1'><v>45000.5</v></c><c s='2'><v>45000.5</v></c>"
                        + "<c s='3'><v>45000.5</v></c></row>");
        assertThat(rows(book)).containsExactly("1: 45000.5,45000.5,45000.50,2023-03-15T12:00");
    }

    @Test
    void textIsItsRunsWithoutPhoneticsOrIndentation() throws IOException {
        XlsxFile book = new XlsxFile()
                .strings(
                        "<si><t>東京</t><rPh><t>トウキョウ</t></rPh></si>\n"
                                + "<si>\n <r><rPr><b/></rPr><t>a </t></r>\n <r><t>b_x000A__x005F_x0041_</t></r>\n</si><si><t/></si>")
                .rows("""
                        <row r='3'><c r='B3' t='s'><v> 0 </v></c><c t='s'><v>1</v></c><c t='s'><v>2</v></c>
                          <c r='F3' t='inlineStr'>
                            <is>
                              <t> x &amp; <![CDATA[y]]></t><rPh><t>no</t></rPh>
                            </is>
                          </c><c t='e'><v>#N/A</v></c><c t='b'><v>1</v></c><c r='XFD3' s='0'/>
                        </row><row/>""");
        assertThat(rows(book.strict())).containsExactly("3: ,<東京>,<a b\n_x0041_>,,,< x & y>,<#N/A>,true", "4: ");
    }

    @Test
    void aColumnOfDurationsHasOneUnit() throws IOException {
        String row = "<row><c s='1'><v>%s</v></c><c s='1'><v>%s</v></c><c s='1'><v>%s</v></c></row>";
        assertThat(rows(new XlsxFile()
                        .format("[h]:mm")
                        .rows(row.formatted(0.5, 0.5, 0.5) + row.formatted("1.0416666666666667", 0.25, -0.25))))
                .containsExactly("1: 0.5,12:00,0.5", "2: 1.04166666666667,06:00,-0.25");
    }

    @ParameterizedTest
    @CsvSource({
        "General, 2025-03-04, 2025-03-04T00:00",
        "d, 2025-03-04T10:00:59.99999999999787, 2025-03-04T10:01",
        "d, 2025-03-04T10:00:00.123456Z, 2025-03-04T10:00:00.123456",
        "d, 2025-03-04T00:30:00+02:00, 2025-03-03T22:30",
        "General, 08:30:00, 08:30",
        "h:mm, 1899-12-31T08:30:00, 08:30",
        "[h]:mm, 1900-01-01T12:00:00, 1.5",
        "[h]:mm, PT36H, 1.5"
    })
    void aDateMayBeStoredInIso(String format, String stored, String value) throws IOException {
        assertThat(rows(new XlsxFile().format(format).rows("<row><c s='1' t='d'><v>" + stored + "</v></c></row>")))
                .containsExactly("1: " + value);
    }

    @Test
    void daysMayCountFrom1904() throws IOException {
        assertThat(rows(new XlsxFile()
                        .settings("<workbookPr date1904='1'/><extLst><ext><workbookPr/></ext></extLst>")
                        .format("d")
                        .rows("<row><c s='1'><v>0</v></c><c s='1'><v>60</v></c></row>")))
                .containsExactly("1: 1904-01-01T00:00,1904-03-01T00:00");
    }

    @Test
    void aFormulaGivesTheDigitsThatTheSheetShows() throws IOException {
        assertThat(rows(new XlsxFile().rows("<row><c><f>1.1*3</f><v>3.3000000000000003</v></c></row>")))
                .containsExactly("1: 3.3");
    }

    @Test
    void aFormulaWithoutAValueIsMarked() throws IOException {
        String zero = "<c><f>A1</f><v>0</v></c>";
        assertThat(rows(new XlsxFile()
                        .rows("<row><c><f>1</f><v/></c><c><f t='shared'/></c><c t='str'><f>A</f><v/></c>" + zero
                                + "</row>")))
                .containsExactly("1: ?,?,,0");
        String uncalculated = "<calcPr fullCalcOnLoad='1'/>";
        assertThat(rows(new XlsxFile().settings(uncalculated).rows("<row><c><v>0</v></c>" + zero + "</row>")))
                .containsExactly("1: 0,?");
        assertThat(rows(new XlsxFile().settings(uncalculated).rows("<row>" + zero + "<c><f>7</f><v>7</v></c></row>")))
                .containsExactly("1: 0,7");
    }

    @Test
    void mergedRangesAreFilledOnRequest() throws IOException {
        new XlsxFile().sheet("Data", "visible", """
                        <sheetData><row r='1'><c><v>1</v></c><c><v>2</v></c></row><row r='3'><c r='B3'><v>3</v></c></row>
                        <row r='6'><c r='B6'><v>4</v></c></row></sheetData>
                        <mergeCells><mergeCell ref='B6:C7'/><mergeCell ref='A1:A4'/><mergeCell ref='B1:C1'/>
                        <mergeCell ref='A5:A6'/></mergeCells>""").write(file);
        assertThat(rows(false)).containsExactly("1: 1,2", "3: ,3", "6: ,4");
        assertThat(rows(true)).containsExactly("1: 1,2,2", "2: 1", "3: 1,3", "4: 1", "6: ,4,4", "7: ,4,4");
        new XlsxFile()
                .sheet("Data", "visible", "<mergeCells><mergeCell ref='A1:XFD1048576'/></mergeCells>")
                .write(file);
        assertThatThrownBy(() -> rows(true)).hasMessageContaining("the limit for fillMerged");
    }

    @Test
    void otherSheetsAreThoseThatShowSomething() throws IOException {
        String filled = "<sheetData><row/><row><c><v>1</v></c></row></sheetData>";
        new XlsxFile()
                .sheet("Secret", "veryHidden", filled)
                .sheet("Cover", "visible", filled)
                .sheet("Styled", "visible", "<sheetData><row><c s='1'/></row></sheetData>")
                .sheet("Sales", "visible", filled)
                .write(file);
        try (SheetRows rows = SheetRows.open(file, "", false)) {
            assertThat(rows.name()).isEqualTo("Cover");
            assertThat(rows.otherSheets()).containsExactly("Sales");
        }
        try (SheetRows rows = SheetRows.open(file, "0", false)) {
            assertThat(rows.otherSheets()).containsExactly("Cover", "Sales");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <c r='AB1'><v>1,5</v></c>      | sheet "Data" is damaged: cell AB1 holds "1,5" as a number
            <c t='s'><v>7</v></c>          | cell A1 refers to a shared text that the workbook lacks
            <c t='d'><v>2025-02-30</v></c> | cell A1 holds "2025-02-30" as a date
            <c t='b'><v>2</v></c>          | cell A1 holds "2" as a truth value
            <c r='XFE1'><v>1</v></c>       | row 1: a cell lies outside the 16384 columns
            <c s='x'/>                     | has no whole number for s
            <c><v>1</c>                    | is not well-formed XML
            <c t='str'><v>&outside;</v></c>| is not well-formed XML
            """)
    void damageIsLocated(String cells, String message) throws IOException {
        new XlsxFile().rows("<row>" + cells + "</row>").write(file);
        assertRefused(message);
    }

    @Test
    void theArchiveIsHeldToWhatItStates() throws IOException {
        byte[] sound = Files.readAllBytes(new XlsxFile().rows("<row/>").write(file));
        int firstEntry = ByteBuffer.wrap(sound).order(ByteOrder.LITTLE_ENDIAN).getInt(sound.length - 6);
        writeChanged(sound, firstEntry + 24, 0xF0000000);
        assertRefused("unpacks to more than 2 GB");
        writeChanged(sound, firstEntry + 24, 10);
        assertRefused("larger than the archive says");
        writeChanged(sound, firstEntry + 16, 1);
        assertRefused("does not match its checksum");
        Files.write(file, Arrays.copyOf(sound, sound.length / 2));
        assertRefused("cut short");
        new XlsxFile().rows("<row>" + " ".repeat(33 << 20) + "</row>").write(file);
        assertRefused("has a row of more than 32 MB");
    }

    @Test
    void anXlsWorkbookHasTheSameCells() throws IOException {
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            HSSFSheet sheet = book.createSheet("Data");
            HSSFRow row = sheet.createRow(1);
            row.createCell(0).setCellValue("Müller_x0041_");
            row.createCell(1).setCellValue(19.99);
            row.createCell(2).setCellValue(LocalDateTime.of(2025, 3, 4, 8, 30));
            row.createCell(3).setCellValue(12345678);
            row.createCell(4).setCellValue(true);
            row.createCell(5).setCellErrorValue(FormulaError.NA);
            row.createCell(6).setCellFormula("B2*2");
            row.createCell(7);
            HSSFCellStyle date = book.createCellStyle();
            date.setDataFormat((short) 22);
            row.getCell(2).setCellStyle(date);
            HSSFCellStyle code = book.createCellStyle();
            code.setDataFormat(book.createDataFormat().getFormat("00000-0000"));
            row.getCell(3).setCellStyle(code);
            sheet.addMergedRegion(CellRangeAddress.valueOf("A2:A3"));
            book.write(file.toFile());
            String cells = "2: <Müller_x0041_>,19.99,2025-03-04T08:30,<01234-5678>,true,<#N/A>,";
            assertThat(rows(false)).containsExactly(cells + "?");
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            book.write(file.toFile());
            assertThat(rows(true)).containsExactly(cells + "39.98", "3: <Müller_x0041_>");
        }
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 1500));
        assertRefused("is damaged");
    }

    @Test
    void anEncryptedWorkbookIsRefused() throws IOException {
        Biff8EncryptionKey.setCurrentUserPassword("secret");
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.createSheet();
            book.write(file.toFile());
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        assertRefused("is encrypted");
        try (POIFSFileSystem container = new POIFSFileSystem();
                OutputStream out = Files.newOutputStream(file)) {
            container.createDocument(new ByteArrayInputStream(new byte[100]), "EncryptedPackage");
            container.writeFilesystem(out);
        }
        assertRefused("is encrypted");
    }

    private void writeChanged(byte[] archive, int at, int value) throws IOException {
        Files.write(
                file,
                ByteBuffer.wrap(archive.clone())
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putInt(at, value)
                        .array());
    }

    private void assertRefused(String message) {
        assertThatThrownBy(() -> rows(false))
                .isInstanceOf(TenonException.class)
                .hasMessageContainingAll(file.toString(), message);
    }

    private List<String> rows(XlsxFile book) throws IOException {
        book.write(file);
        return rows(false);
    }

    private List<String> rows(boolean fillMerged) throws IOException {
        List<String> lines = new ArrayList<>();
        try (SheetRows rows = SheetRows.open(file, "", fillMerged)) {
            for (SheetRows.Line line = rows.next(); line != null; line = rows.next()) {
                lines.add(line.number() + ": "
                        + line.cells().stream().map(SheetRowsTest::text).collect(Collectors.joining(",")));
            }
        }
        return lines;
    }

    private static String text(Object cell) {
        if (cell == null || cell == SheetRows.UNSAVED_FORMULA) {
            return cell == null ? "" : "?";
        }
        return cell instanceof String ? "<" + cell + ">" : cell.toString();
    }
}
