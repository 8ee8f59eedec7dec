#include "ui/story/walk_panel.h"

#include "model/display/display_text.h"
#include "model/story/story_watch.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/theme.h"
#include "ui/widgets/two_line_delegate.h"

#include <QAction>
#include <QBoxLayout>
#include <QCheckBox>

#include <QTextBrowser>

namespace skein {

namespace {

using Way = WalkChoice::Way;

QString walkChoiceTitle(const WalkChoice& choice)
{
    if (choice.way == Way::Return)
        return QObject::tr("Return to %1").arg(inQuotes(choice.destination));
    if (!choice.label.trimmed().isEmpty())
        return onOneLine(choice.label.trimmed());
    return choice.way == Way::Back           ? QObject::tr("Back")
           : choice.kind == LinkKind::Detour ? QObject::tr("Take the detour")
           : choice.kind == LinkKind::Embed  ? QObject::tr("Read the embedded passage")
                                             : QObject::tr("Go on");
}

QString walkChoiceDetail(const WalkChoice& choice)
{
    const QString name = inQuotes(choice.destination);
    const QString where = choice.way == Way::Back           ? QObject::tr("To the passage before")
                          : choice.way == Way::Return       ? QObject::tr("Where the detour began")
                          : choice.way == Way::Broken       ? QObject::tr("No passage is called %1").arg(name)
                          : choice.way == Way::Computed     ? QObject::tr("Only the game can work out %1").arg(name)
                          : choice.way == Way::External     ? QObject::tr("Leaves the story for %1").arg(name)
                          : choice.kind == LinkKind::Detour ? QObject::tr("To %1 and back").arg(name)
                                                            : QObject::tr("To %1").arg(name);
    return choice.condition.isEmpty() ? where : QObject::tr("%1 · only if %2").arg(where, onOneLine(choice.condition));
}

/// Without the blank lines and indentation that hidden markup leaves behind.
void tidyProse(std::vector<WalkPage::Run>& runs, bool isYarn)
{
    for (WalkPage::Run& run : runs) {
        if (isYarn && run.isMarkup && run.text == u"->")
            run = {QStringLiteral("→")};
    }
    std::erase_if(runs, std::mem_fn(&WalkPage::Run::isMarkup));
    QString pending; // blank space that is only written once something follows it
    bool hasBegun = false;
    for (WalkPage::Run& run : runs) {
        QString tidy;
        for (const QChar c : std::as_const(run.text)) {
            if (c == u' ' || c == u'\t' || c == u'\n') {
                pending += c;
                continue;
            }
            const qsizetype breaks = std::min<qsizetype>(pending.count(u'\n'), isYarn ? 1 : 2);
            if (hasBegun && !pending.isEmpty())
                tidy += breaks == 0 ? QStringLiteral(" ")
                                    : QString(breaks, u'\n') + (isYarn ? pending.section(u'\n', -1) : QString());
            tidy += c;
            pending.clear();
            hasBegun = true;
        }
        run.text = tidy;
    }
}

} // namespace

WalkPanel::WalkPanel(Document& document)
    : m_document(document), m_back(iconButton("walkBack", "back", tr("Back one passage"),
                                              [this] {
                                                  m_walk.goBack();
                                                  showStep();
                                              })),
      m_restart(iconButton("walkRestart", "restart", tr("Restart from the first passage of this walk"),
                           [this] {
                               m_walk.restart();
                               showStep();
                           })),
      m_fromHere(pushButton("panelButton", tr("From Selected"), [this] { startAtSelection(); })),
      m_showsMarkup(new QCheckBox(tr("Markup"))), m_title(wrappedLabel({}, "heading")),
      m_trail(plainLabel({}, "faint")), m_text(new QTextBrowser),
      m_choices(new TwoLineList("walkChoices", tr("Choices"))), m_note(wrappedLabel({}, "faint")),
      m_content(new QWidget), m_emptyState(new EmptyState(this))
{
    m_title->setObjectName("walkTitle");
    m_trail->setObjectName("walkTrail");
    m_trail->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_note->setObjectName("walkNote");
    m_fromHere->setToolTip(tr("Start a new walk at the passage that is selected on the map"));
    m_showsMarkup->setObjectName("walkMarkup");
    m_showsMarkup->setToolTip(tr("Also show the macros, tags and comments"));
    m_text->setObjectName("walkText");
    m_text->setAccessibleName(tr("Passage"));
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setOpenLinks(false);
    m_text->document()->setDocumentMargin(10);

    auto* controls = new QHBoxLayout;
    controls->setSpacing(4);
    controls->addWidget(m_back);
    controls->addWidget(m_restart);
    controls->addWidget(m_fromHere);
    controls->addStretch();
    controls->addWidget(m_showsMarkup);
    auto* top = new QVBoxLayout;
    top->setContentsMargins(10, 0, 8, 6);
    top->setSpacing(4);
    top->addLayout(controls);
    top->addWidget(m_title);
    top->addWidget(m_trail);
    m_note->setContentsMargins(10, 6, 8, 6);
    auto* content = new QVBoxLayout(m_content);
    content->setContentsMargins({});
    content->setSpacing(1);
    content->addLayout(top);
    content->addWidget(m_text, 1);
    content->addWidget(m_choices);
    content->addWidget(m_note);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_content, 1);
    layout->addWidget(m_emptyState, 1);
    setFocusProxy(m_choices);

    // Queued, since taking a choice empties the list.
    connect(m_choices, &QListWidget::clicked, this, [this](const QModelIndex& index) {
        QMetaObject::invokeMethod(this, [this, row = index.row()] { take(size_t(row)); }, Qt::QueuedConnection);
    });
    connect(
        m_text, &QTextBrowser::anchorClicked, this, [this](const QUrl& url) { take(url.fragment().toULongLong()); },
        Qt::QueuedConnection);
    addKeys(*m_choices, {Qt::Key_Return, Qt::Key_Enter}, [this] { take(size_t(m_choices->currentRow())); });
    addKeys(*m_choices, {Qt::Key_Left}, [this] { m_back->click(); });
    connect(m_showsMarkup, &QCheckBox::toggled, this, &WalkPanel::presentText);
    connect(&document, &Document::storeChanged, this, [this] { m_walk.stop(); });
    connect(&document, &Document::selectionChanged, this, &WalkPanel::refreshButtons);
    connect(&StoryWatch::of(document), &StoryWatch::changed, this, [this] {
        m_walk.fitTo(story());
        if (isInView())
            present();
    });
    connect(this, &DockPanel::inViewChanged, this, &WalkPanel::present);
    present();
}

const Story& WalkPanel::story() const
{
    return *StoryWatch::of(m_document).story();
}

Index WalkPanel::selectedPassage() const
{
    const ElementRef chosen = m_document.selection().single();
    return chosen.kind == Kind::Node && story().passageAt(chosen.index) ? chosen.index : noIndex;
}

void WalkPanel::startAtSelection()
{
    if (story().passages().empty())
        return;
    const Index chosen = selectedPassage();
    m_walk.startAt(chosen != noIndex           ? chosen
                   : story().entries().empty() ? story().passages()[0].node
                                               : story().entries()[0]);
    showStep();
    m_choices->setFocus();
}

void WalkPanel::take(size_t choice)
{
    if (choice >= m_page.choices.size() || !m_page.choices[choice].canBeTaken())
        return;
    m_walk.take(m_page.choices[choice]);
    showStep();
}

void WalkPanel::showStep()
{
    m_html.clear();
    present();
    m_document.reveal(selectionAlong(story(), m_walk.route()));
}

void WalkPanel::present()
{
    const Story::Passage* passage = story().passageAt(m_walk.current());
    m_page = m_walk.page(story());
    m_content->setVisible(passage);
    m_emptyState->setVisible(!passage);
    refreshButtons();
    if (!passage)
        return;
    constexpr size_t mostInTrail = 30;
    const std::vector<Index> route = m_walk.route();
    QStringList names;
    for (const Index node : std::span(route).last(std::min(route.size(), mostInTrail)))
        names << onOneLine(toQString(story().passageAt(node)->name), 40);
    m_title->setText(onOneLine(toQString(passage->name)));
    m_trail->setToolTip(plainToolTip(names.join(u" › ")));
    m_trail->setText(route.size() == 1
                         ? tr("First step")
                         : tr("Step %1, after %2").arg(groupedNumber(route.size()), inQuotes(names[names.size() - 2])));
    presentText();
    presentChoices();
}

void WalkPanel::presentText()
{
    std::vector<WalkPage::Run> runs = m_page.runs;
    if (!m_showsMarkup->isChecked())
        tidyProse(runs, story().dialect() == Dialect::Yarn);
    const QString faint = palette().color(QPalette::PlaceholderText).name(QColor::HexArgb);
    QString html;
    for (const WalkPage::Run& run : runs) {
        const qsizetype lead =
            run.choice ? std::ranges::find_if_not(run.text, [](QChar c) { return c.isSpace(); }) - run.text.begin() : 0;
        const QString text = run.text.mid(lead).toHtmlEscaped();
        html += run.text.left(lead);
        if (run.isMarkup)
            html += QStringLiteral("<span style='color:%1'>%2</span>").arg(faint, text);
        else if (run.choice && m_page.choices[*run.choice].canBeTaken())
            html += QStringLiteral("<a href='#%1'>%2</a>").arg(QString::number(*run.choice), text);
        else if (run.choice && m_page.choices[*run.choice].way == Way::Broken)
            html += QStringLiteral("<span style='color:%1'>%2</span>")
                        .arg(theme::colourOf(theme::Tone::Danger).name(), text);
        else
            html += text;
    }
    if (html.isEmpty())
        html = QStringLiteral("<i style='color:%1'>%2</i>")
                   .arg(faint, tr("There is nothing here for the player to read."));
    if (std::exchange(m_html, html) != html)
        m_text->setHtml("<div style='white-space:pre-wrap;line-height:125%'>" + html + "</div>");
}

void WalkPanel::presentChoices()
{
    constexpr int mostInSight = 6;
    m_choices->clear();
    bool hasConditions = false;
    for (const WalkChoice& choice : m_page.choices) {
        static constexpr std::array icons = {"forward", "back", "back", "error", "why", "share"};
        QListWidgetItem* item =
            m_choices->add(icon(icons.at(size_t(choice.way))), walkChoiceTitle(choice), walkChoiceDetail(choice));
        item->setToolTip(plainToolTip(walkChoiceTitle(choice) + u'\n' + walkChoiceDetail(choice)));

        hasConditions |= !choice.condition.isEmpty();
    }
    m_choices->setCurrentRow(0, QItemSelectionModel::NoUpdate);
    m_choices->setFixedHeight(std::min(m_choices->count(), mostInSight) * TwoLineDelegate::rowHeight(fontMetrics()) +
                              2);
    const Story::Passage& passage = *story().passageAt(m_walk.current());
    const QString own = groupConditionOf(story(), passage.node);
    QStringList notes;
    if (passage.isEnding)
        notes << tr("This is an ending.");
    else if (m_page.choices.empty())
        notes << tr("No link leads on from here.");
    if (!own.isEmpty())
        notes << tr("The game picks this node only if %1.").arg(onOneLine(own));
    if (hasConditions || !own.isEmpty() || !passage.markup->guards.empty())
        notes << tr("Conditions are shown but not evaluated, so you see every branch and can take any choice.");
    m_note->setText(notes.join(u' '));
    m_note->setVisible(!notes.isEmpty());
}

void WalkPanel::refreshButtons()
{
    m_back->setEnabled(m_walk.length() > 1);
    m_restart->setEnabled(m_walk.length() > 1);
    m_fromHere->setEnabled(selectedPassage() != noIndex &&
                           (m_walk.length() != 1 || selectedPassage() != m_walk.current()));
    if (m_walk.length() > 0 || !isInView())
        return;
    const bool canStart = !story().passages().empty();
    m_emptyState->present("play", tr("Read your story as a player would"),
                          tr("Click your way from choice to choice, and the route lights up on the map. Select a "
                             "passage first to begin there."),
                          !canStart                      ? QString()
                          : selectedPassage() == noIndex ? tr("Walk from the Start")
                                                         : tr("Walk from the Selected Passage"),
                          [this] { startAtSelection(); });
}

} // namespace skein
