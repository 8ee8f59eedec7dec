import java.io.File;
import org.gephi.graph.api.GraphController;
import org.gephi.io.importer.api.Container;
import org.gephi.io.importer.api.EdgeMergeStrategy;
import org.gephi.io.importer.api.ImportController;
import org.gephi.io.processor.plugin.DefaultProcessor;
import org.gephi.project.api.ProjectController;
import org.openide.util.Lookup;

/** Imports a CSV edge list with the Gephi toolkit, and prints the seconds taken and the edges read. */
public class GephiPeer {
    public static void main(String[] arguments) throws Exception {
        ProjectController projects = Lookup.getDefault().lookup(ProjectController.class);
        projects.newProject();
        ImportController importer = Lookup.getDefault().lookup(ImportController.class);
        long start = System.nanoTime();
        Container rows = importer.importFile(new File(arguments[0]));
        rows.getLoader().setEdgesMergeStrategy(EdgeMergeStrategy.NO_MERGE);
        importer.process(rows, new DefaultProcessor(), projects.getCurrentWorkspace());
        double seconds = (System.nanoTime() - start) / 1e9;
        int edges = Lookup.getDefault().lookup(GraphController.class).getGraphModel().getGraph().getEdgeCount();
        System.out.println(seconds + " " + edges);
        System.exit(0);
    }
}
