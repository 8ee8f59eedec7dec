import java.io.File;
import org.gephi.graph.api.GraphController;
import org.gephi.io.exporter.api.ExportController;
import org.gephi.io.exporter.preview.PNGExporter;
import org.gephi.io.importer.api.Container;
import org.gephi.io.importer.api.EdgeMergeStrategy;
import org.gephi.io.importer.api.ImportController;
import org.gephi.io.processor.plugin.DefaultProcessor;
import org.gephi.project.api.ProjectController;
import org.openide.util.Lookup;

/**
 * Imports a file with the Gephi toolkit, and prints the seconds taken and the edges read. Given a second file, it
 * draws the graph there as a PNG, and the seconds are those of the drawing.
 */
public class GephiPeer {
    /** Returns when the reading began. */
    static long load(File file) throws Exception {
        ProjectController projects = Lookup.getDefault().lookup(ProjectController.class);
        projects.newProject();
        ImportController importer = Lookup.getDefault().lookup(ImportController.class);
        long start = System.nanoTime();
        Container rows = importer.importFile(file);
        rows.getLoader().setEdgesMergeStrategy(EdgeMergeStrategy.NO_MERGE);
        importer.process(rows, new DefaultProcessor(), projects.getCurrentWorkspace());
        return start;
    }

    public static void main(String[] arguments) throws Exception {
        long start = load(new File(arguments[0]));
        if (arguments.length > 1) {
            ExportController exporter = Lookup.getDefault().lookup(ExportController.class);
            PNGExporter picture = (PNGExporter) exporter.getExporter("png");
            picture.setWidth(1600);
            picture.setHeight(1000);
            start = System.nanoTime();
            exporter.exportFile(new File(arguments[1]), picture);
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        int edges = Lookup.getDefault().lookup(GraphController.class).getGraphModel().getGraph().getEdgeCount();
        System.out.println(seconds + " " + edges);
        System.exit(0);
    }
}
