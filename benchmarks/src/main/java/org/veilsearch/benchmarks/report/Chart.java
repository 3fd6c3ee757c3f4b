package org.veilsearch.benchmarks.report;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Rectangle;
import java.io.IOException;
import java.io.StringWriter;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.apache.batik.svggen.SVGGeneratorContext;
import org.apache.batik.svggen.SVGGraphics2D;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.CategoryAxis;
import org.jfree.chart.axis.LogAxis;
import org.jfree.chart.axis.NumberTickUnit;
import org.jfree.chart.plot.CategoryPlot;
import org.jfree.chart.plot.PlotOrientation;
import org.jfree.chart.renderer.category.LineAndShapeRenderer;
import org.jfree.data.Range;
import org.jfree.data.category.DefaultCategoryDataset;
import org.jfree.data.general.DatasetUtils;
import org.jspecify.annotations.Nullable;

/** Times on a logarithmic axis: as dots for named things, or as lines over the values of a parameter. */
final class Chart {
    private static final int WIDTH = 760;
    private static final List<Color> COLOURS =
            Stream.of(0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7).map(Color::new).toList();

    private final String title;
    private final @Nullable String parameter;
    private final DefaultCategoryDataset milliseconds = new DefaultCategoryDataset();

    private Chart(String title, @Nullable String parameter) {
        this.title = title;
        this.parameter = parameter;
    }

    static Chart dots(String title) {
        return new Chart(title, null);
    }

    static Chart lines(String title, String parameter) {
        return new Chart(title, parameter);
    }

    String title() {
        return title;
    }

    void add(String series, String category, Amount nanoseconds) {
        milliseconds.addValue(nanoseconds.value() / 1e6, series, category);
    }

    String svg() throws IOException {
        boolean lines = parameter != null;
        LineAndShapeRenderer renderer = new LineAndShapeRenderer(lines, true);
        for (int series = 0; series < milliseconds.getRowCount(); series++) {
            renderer.setSeriesPaint(series, COLOURS.get(series % COLOURS.size()));
            renderer.setSeriesStroke(series, new BasicStroke(2));
        }
        CategoryAxis categories = new CategoryAxis(parameter);
        categories.setMaximumCategoryLabelWidthRatio(lines ? 1 : 0.5f);
        CategoryPlot plot = new CategoryPlot(milliseconds, categories, timeAxis(), renderer);
        plot.setOrientation(lines ? PlotOrientation.VERTICAL : PlotOrientation.HORIZONTAL);
        plot.setDomainGridlinesVisible(!lines);
        JFreeChart chart = new JFreeChart(title, new Font(Font.SANS_SERIF, Font.BOLD, 14), plot, true);
        chart.setBackgroundPaint(Color.WHITE);
        Dimension size = new Dimension(WIDTH, lines ? 320 : 130 + 24 * milliseconds.getColumnCount());
        SVGGraphics2D canvas = canvas();
        canvas.setSVGCanvasSize(size);
        chart.draw(canvas, new Rectangle(size));
        StringWriter out = new StringWriter();
        canvas.stream(out, false);
        return out.toString();
    }

    /** From one power of ten to another. */
    private LogAxis timeAxis() {
        Range range = DatasetUtils.findRangeBounds(milliseconds);
        LogAxis axis = new LogAxis("Milliseconds");
        axis.setRange(
                Math.pow(10, Math.floor(Math.log10(range.getLowerBound()))) / 1.2,
                Math.pow(10, Math.ceil(Math.log10(range.getUpperBound()))) * 1.2);
        axis.setTickUnit(new NumberTickUnit(1));
        axis.setNumberFormatOverride(new DecimalFormat("#,##0.######", DecimalFormatSymbols.getInstance(Locale.ROOT)));
        return axis;
    }

    private static SVGGraphics2D canvas() {
        try {
            SVGGeneratorContext context =
                    SVGGeneratorContext.createDefault(DocumentBuilderFactory.newDefaultNSInstance()
                            .newDocumentBuilder()
                            .newDocument());
            context.setPrecision(1);
            return new SVGGraphics2D(context, false);
        } catch (ParserConfigurationException e) {
            throw new IllegalStateException("The JDK's XML builder is missing", e);
        }
    }
}
