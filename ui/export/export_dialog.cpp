#include "ui/export/export_dialog.h"

#include "storage/wording.h"
#include "ui/export/export_tasks.h"
#include "ui/icons.h"

#include "ui/story/story_exporting.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QSettings>

namespace skein {

namespace {

struct PictureFormat {
    const char* id;
    const char* icon;
    const char* title;
    const char* purpose;
    const char* verb;
};

constexpr std::array<PictureFormat, 5> pictureFormats = {{
    {"png", "picture", QT_TRANSLATE_NOOP("QObject", "PNG picture"),
     QT_TRANSLATE_NOOP("QObject", "For slides, web pages and messages."), QT_TRANSLATE_NOOP("QObject", "Export…")},
    {"svg", "picture", QT_TRANSLATE_NOOP("QObject", "SVG drawing"),
     QT_TRANSLATE_NOOP("QObject", "For a designer: shapes and text stay editable."),
     QT_TRANSLATE_NOOP("QObject", "Export…")},
    {"pdf", "picture", QT_TRANSLATE_NOOP("QObject", "PDF document"),
     QT_TRANSLATE_NOOP("QObject", "Sharp at any size, with text that can be searched."),
     QT_TRANSLATE_NOOP("QObject", "Export…")},
    {"copy", "copy", QT_TRANSLATE_NOOP("QObject", "Picture on the clipboard"),
     QT_TRANSLATE_NOOP("QObject", "For pasting into another program."), QT_TRANSLATE_NOOP("QObject", "Copy")},
    {"print", "print", QT_TRANSLATE_NOOP("QObject", "Printed page"),
     QT_TRANSLATE_NOOP("QObject", "As large as fits on one page."), QT_TRANSLATE_NOOP("QObject", "Print…")},
}};

constexpr QSize previewSize(460, 340);

QCheckBox* checkBox(const char* name, const QString& text, bool isChecked)
{
    auto* box = new QCheckBox(text);
    box->setObjectName(name);
    box->setChecked(isChecked);
    return box;
}

} // namespace

ExportDialog::ExportDialog(QWidget& window, Document& document, Outlook outlook, const QString& format)
    : FormDialog(&window, "exportDialog", format == u"print" ? tr("Print") : tr("Export"), tr("Export…")),
      m_window(window), m_document(document), m_outlook(std::move(outlook)), m_format(new QComboBox),
      m_purpose(wrappedLabel({}, "faint")), m_scope(new ScopeChooser(m_outlook)), m_pictureOptions(new QWidget),
      m_title(new QLineEdit(document.info().name)), m_legend(checkBox("exportLegend", tr("&Legend"), true)),
      m_light(checkBox("exportLight", tr("Light &background"), false)),
      m_sources(checkBox("exportSources", tr("Say which file and &row each came from"), false)),
      m_private(new PrivateFieldTicks(document)), m_preview(plainLabel({}, "preview")),
      m_summary(wrappedLabel({}, "faint"))
{
    m_format->setObjectName("exportFormat");
    m_format->setAccessibleName(tr("Format"));
    m_format->setMaxVisibleItems(20);
    addFormats();
    m_format->setCurrentIndex(std::max(m_format->findData(format.isEmpty() ? firstFormat() : format), 0));
    m_purpose->setFixedHeight(2 * fontMetrics().lineSpacing() + 8);
    m_purpose->setAlignment(Qt::AlignTop);
    m_title->setObjectName("exportTitle");
    m_title->setAccessibleName(tr("Title"));
    m_title->setPlaceholderText(tr("No title"));
    m_preview->setObjectName("exportPreview");
    m_preview->setAccessibleName(tr("Preview"));
    m_preview->setAlignment(Qt::AlignCenter);
    m_preview->setMinimumSize(previewSize + QSize(20, 20));
    m_summary->setObjectName("exportSummary");
    m_summary->setAlignment(Qt::AlignCenter);

    auto* switches = new QHBoxLayout;
    switches->addWidget(m_legend);
    switches->addWidget(m_light, 1);
    auto* picture = new QVBoxLayout(m_pictureOptions);
    picture->setContentsMargins({});
    picture->setSpacing(4);
    picture->addWidget(plainLabel(tr("Title"), "strong"));
    picture->addWidget(m_title);
    picture->addLayout(switches);
    auto* choices = new QWidget;
    choices->setFixedWidth(fontMetrics().averageCharWidth() * 46);
    auto* left = new QVBoxLayout(choices);
    left->setContentsMargins({});
    left->setSpacing(4);
    for (QWidget* widget :
         std::initializer_list<QWidget*>{plainLabel(tr("Format"), "strong"), m_format, m_purpose, m_scope})
        left->addWidget(widget);
    left->addSpacing(8);
    left->addWidget(m_pictureOptions);
    left->addWidget(m_sources);
    left->addSpacing(8);
    left->addWidget(m_private);
    left->addStretch();
    auto* columns = new QGridLayout;
    columns->setHorizontalSpacing(20);
    columns->addWidget(choices, 0, 0, 2, 1);
    columns->addWidget(m_preview, 0, 1);
    columns->addWidget(m_summary, 1, 1);
    columns->setRowStretch(0, 1);
    body().addLayout(columns);

    connect(m_format, &QComboBox::currentIndexChanged, this, &ExportDialog::showFormat);
    connect(m_scope, &ScopeChooser::changed, this, &ExportDialog::preview);
    connect(m_title, &QLineEdit::textChanged, this, &ExportDialog::preview);
    connect(m_legend, &QCheckBox::toggled, this, &ExportDialog::preview);
    connect(m_light, &QCheckBox::toggled, this, &ExportDialog::preview);
    connect(m_private, &PrivateFieldTicks::changed, this, &ExportDialog::preview);
    connect(this, &QDialog::accepted, this, &ExportDialog::start);
    showFormat();
    m_format->setFocus();
}

void ExportDialog::addFormats()
{
    const auto add = [&](const char* id, const char* iconName, const char* title, const char* purpose,
                         const char* verb) {
        m_format->addItem(icon(iconName), QObject::tr(title), QString::fromLatin1(id));
        m_format->setItemData(m_format->count() - 1, QStringList{QObject::tr(purpose), QObject::tr(verb)},
                              Qt::UserRole + 1);
    };
    const auto story = StoryFacts::of(*m_document.graph());
    for (const StoryFormat& format : story ? StoryFormat::all() : std::span<const StoryFormat>())
        add(format.id, "book", format.title, format.purpose, "Export…");
    if (story)
        m_format->insertSeparator(m_format->count());
    for (const PictureFormat& format :
         m_outlook.canBeDrawn() ? std::span(pictureFormats) : std::span<const PictureFormat>())
        add(format.id, format.icon, format.title, format.purpose, format.verb);
    std::optional<bool> wasTable;
    for (const ExportFormat& format : ExportFormat::all()) {
        if (std::exchange(wasTable, format.isTable) != format.isTable && m_format->count() > 0)
            m_format->insertSeparator(m_format->count());
        add(format.id, format.isTable ? "table" : "graph", format.title, format.purpose, "Export…");
    }
}

QString ExportDialog::firstFormat() const
{
    const auto story = StoryFacts::of(*m_document.graph());
    if (!story)
        return QSettings().value("exportFormat", "png").toString();
    return syntaxOf(*story) == StorySyntax::Yarn ? "yarn-project" : "twee";
}

const StoryFormat* ExportDialog::storyFormat() const
{
    return StoryFormat::of({}, formatId().toStdString());
}

QString ExportDialog::formatId() const
{
    return m_format->currentData().toString();
}

const ExportFormat* ExportDialog::dataFormat() const
{
    const auto format = ExportFormat::of({}, formatId().toStdString());
    return format ? *format : nullptr;
}

PictureRequest ExportDialog::pictureRequest() const
{
    PictureRequest request =
        m_outlook.picture(storyFormat() ? Scope::Everything : m_scope->scope(), m_private->redaction());
    request.title = isPicture() ? m_title->text() : QString();
    request.hasLegend = isPicture() && m_legend->isChecked();
    if (isPicture() && (m_light->isChecked() || formatId() == u"print"))
        request.view.colours = CanvasColours::of(false);
    if (formatId() == u"print")
        request.view.colours.background = Qt::white;
    return request;
}

void ExportDialog::showFormat()
{
    const QStringList texts = m_format->currentData(Qt::UserRole + 1).toStringList();
    m_purpose->setText(texts.value(0));
    setVerb(texts.value(1));
    m_pictureOptions->setHidden(!isPicture());
    m_scope->setHidden(storyFormat());
    m_sources->setHidden(!dataFormat());
    m_light->setHidden(!m_outlook.view.colours.isDark || formatId() == u"print");
    m_scope->suggest(dataFormat() ? Scope::Everything : Scope::View);
    preview();
}

void ExportDialog::preview()
{
    const auto request = m_outlook.canBeDrawn() ? std::optional(pictureRequest()) : std::nullopt;
    const auto work = [outlook = m_outlook, scope = m_scope->scope(), request,
                       ratio = devicePixelRatioF()](ProgressSpan progress) {
        const auto part = outlook.excerpt(scope, {}).part;
        const Selection whole = part ? withEdgesAndEnds(*outlook.graph, *part) : Selection();
        const auto count = [&](Kind kind) { return part ? whole.indices(kind).size() : outlook.graph->count(kind); };
        QImage image;
        if (request && !progress.isCancelled()) {
            image =
                Picture(*request).image(1).scaled(previewSize * ratio, Qt::KeepAspectRatio, Qt::SmoothTransformation);
            image.setDevicePixelRatio(ratio);
        }
        return std::pair(image, tr("%1 and %2").arg(countedNodes(count(Kind::Node)), countedEdges(count(Kind::Edge))));
    };
    m_previewJob.run(work, [this](const std::pair<QImage, QString>& made) {
        if (made.first.isNull())
            m_preview->setText(tr("There is no picture to show."));
        else
            m_preview->setPixmap(QPixmap::fromImage(made.first));
        m_summary->setText(storyFormat() ? tr("The whole story, with any passages that the view hides") : made.second);
    });
}

void ExportDialog::start()
{
    const QString id = formatId();
    if (id != u"print" && !storyFormat())
        QSettings().setValue("exportFormat", id);
    if (const StoryFormat* story = storyFormat()) {
        exportStory(m_window, m_document, *story, m_private->redaction());
    } else if (const ExportFormat* format = dataFormat()) {
        const auto excerpt = [outlook = m_outlook, scope = m_scope->scope(),
                              redaction = m_private->redaction(m_sources->isChecked())] {
            return outlook.excerpt(scope, redaction);
        };
        saveExport(m_window, excerpt, *format, m_document.info());
    } else if (id == u"copy") {
        copyPicture(m_window, pictureRequest());
    } else if (id == u"print") {
        printPicture(m_window, pictureRequest());
    } else {
        savePicture(m_window, pictureRequest(), m_document.info().name + u'.' + id);
    }
}

} // namespace skein
