#include "model/layout/layout_keeper.h"
#include "storage/device/app_data_upkeep.h"
#include "ui/export/picture.h"
#include "ui/main_window.h"
#include "ui/theme.h"
#include "ui/timing.h"
#include "ui/translations.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QSettings>

#include <QFileOpenEvent>
#include <csignal>
#include <ctime>

namespace {

using namespace skein;

constexpr int exitError = 1;
constexpr int exitUsage = 2;

int fail(int status, const QString& message)
{
    std::fprintf(stderr, "%s\n", qUtf8Printable(message));
    return status;
}

Status exportStore(const QCommandLineParser& parser, QSize size)
{
    SKEIN_LET(store, Store::open(parser.positionalArguments().first()));
    for (const Notice& notice : store->notices())
        fail(0, QObject::tr("Warning: %1").arg(notice.text()));
    QElapsedTimer timer;
    timer.start();
    QString problem;
    SKEIN_LET(placement, placementFor(*store, *store->snapshot(), problem, {}));
    timing::log("layout-done", timer);
    if (!problem.isEmpty())
        fail(0, QObject::tr("Warning: %1").arg(problem));
    const SnapshotPtr graph = store->snapshot();
    std::vector<Name> included;
    for (const QString& field : parser.values("include"))
        included.emplace_back(field.toStdString());
    const View view{{{}, 1, size}, 1, CanvasColours::of(false), QApplication::font()};
    PictureRequest request{
        graph, std::make_shared<const Placement>(std::move(placement)), {}, Redaction(*graph, included), view};
    request.isFitted = true;
    request.title = parser.isSet("title") ? parser.value("title") : store->info().name;
    timer.start();
    SKEIN_TRY(Picture(request).save(parser.value("export")));
    timing::log("picture", timer);
    return {};
}

int runExport(const QCommandLineParser& parser)
{
    const QStringList sides = parser.value("size").split(u'x');
    const QSize size(sides.first().toInt(), sides.last().toInt());
    if (sides.size() != 2 || std::min(size.width(), size.height()) < 16 ||
        std::max(size.width(), size.height()) > largestPictureSide)
        return fail(
            exitUsage,
            QObject::tr("--size takes a width and a height from 16 to %1, such as 1600x1000.").arg(largestPictureSide));
    if (parser.positionalArguments().size() != 1)
        return fail(exitUsage, QObject::tr("--export needs the path of one store."));
    const Status exported = exportStore(parser, size);
    return exported ? 0 : fail(exitError, QObject::tr("Error: %1").arg(exported.error().text()));
}

/// macOS hands over the files to open as events, not as arguments.
class FileOpener : public QObject {
public:
    explicit FileOpener(MainWindow& window) : m_window(window) { qApp->installEventFilter(this); }

    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() != QEvent::FileOpen)
            return false;
        m_window.openPaths({static_cast<QFileOpenEvent*>(event)->file()});
        return true;
    }

private:
    MainWindow& m_window;
};

int runWindow(const QStringList& paths)
{
#ifdef Q_OS_LINUX
    // The settings name the recent stores. Other systems keep them in a private place already.
    const QString settings = parentOf(QSettings().fileName());
    std::ignore = FileSystem::real().makePath(settings, true);
    closeToOthers(settings);
#endif
    theme::install();
    {
        MainWindow window;
#ifdef Q_OS_MACOS
        FileOpener opener(window);
#endif
        window.show();
        window.openPaths(paths);
        timing::watchForStalls();
        QApplication::exec();
    }
    QSettings().sync();
    // Time to publish the last edits. They are safe already, so a hung folder, where nothing is worked on, is not
    // waited for.
    constexpr int mostWaits = 30;
    std::clock_t worked = std::clock();
    for (int waits = 1; !Job::waitForAll(std::chrono::seconds(4)) && waits < mostWaits; ++waits) {
        const std::clock_t before = std::exchange(worked, std::clock());
        if (worked - before < CLOCKS_PER_SEC / 10)
            break;
    }
    return 0;
}

} // namespace

int main(int argc, char** argv)
{
#ifdef SIGXFSZ
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    QCommandLineParser parser;
    parser.setApplicationDescription(QObject::tr("A graph workbench for investigators and narrative designers."));
    parser.addPositionalArgument("PATH", QObject::tr("A store, any file inside one, or a file to import."), "[PATH]");
    parser.addOption({"export", QObject::tr("Write the picture to a PNG, SVG or PDF file and exit."), "FILE"});
    parser.addOption({"size", QObject::tr("The picture's size in pixels."), "WIDTHxHEIGHT", "1600x1000"});
    parser.addOption({"title", QObject::tr("The picture's title; the graph's name by default."), "TEXT"});
    parser.addOption({"include", QObject::tr("A private field that the picture may show."), "FIELD"});
    parser.addOption({{"h", "help"}, QObject::tr("Show this help.")});
    parser.addVersionOption();

    // These need no screen, so they work over ssh and in scheduled jobs.
    const bool isBatch = std::any_of(argv + 1, argv + argc, [](std::string_view argument) {
        return argument.starts_with("--export") || argument == "--help" || argument == "-h" || argument == "--version";
    });
#ifdef Q_OS_LINUX
    if (isBatch && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        qputenv("QT_QPA_PLATFORM", "offscreen");
#endif
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("skein");
    QApplication::setApplicationName("skein");
    QApplication::setApplicationVersion(SKEIN_VERSION);
    if (!parser.parse(QApplication::arguments()))
        return fail(exitUsage, parser.errorText());
    if (parser.isSet("help"))
        parser.showHelp();
    if (parser.isSet("version"))
        parser.showVersion();

    installTranslations();
    const int status = isBatch ? runExport(parser) : runWindow(parser.positionalArguments());
    // A thread may be stuck on a hung mount, and must not meet the destructors of statics.
    std::fflush(nullptr);
    std::_Exit(status);
}
