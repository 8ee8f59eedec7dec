#include "ui/story/cast_panel.h"

#include "model/display/display_text.h"
#include "model/display/element_details.h"
#include "model/story/story_watch.h"
#include "storage/exchange/story/story_source.h"
#include "storage/wording.h"
#include "ui/action_registry.h"
#include "ui/icons.h"
#include "ui/widgets/form_dialog.h"

#include <QBoxLayout>

namespace skein {

namespace {

struct RoleWords {
    const char* icon;
    const char* title;
    const char* question;
};

const RoleWords& wordsFor(CastRole role)
{
    static constexpr std::array<RoleWords, 3> words = {
        {{"person", QT_TRANSLATE_NOOP("QObject", "Character"), QT_TRANSLATE_NOOP("QObject", "Add a character")},
         {"cast-place", QT_TRANSLATE_NOOP("QObject", "Place"), QT_TRANSLATE_NOOP("QObject", "Add a place")},
         {"cast-item", QT_TRANSLATE_NOOP("QObject", "Item"), QT_TRANSLATE_NOOP("QObject", "Add an item")}}};
    return words.at(size_t(role));
}

} // namespace

CastPanel::CastPanel(Document& document)
    : m_document(document), m_list(new LazyList("castList", tr("Cast"))), m_buttons(new QWidget),
      m_tie(pushButton("castTie", {},
                       [this] { setInScenes(m_document, current()->node, scenes(), !isInAll(*current())); })),
      m_mentions(pushButton("castMentions", tr("Find Mentions…"), [this] { offerMentions(); })),
      m_scenes(pushButton("castScenes", tr("Show Scenes"), [this] { showScenes(m_document, *current()); })),
      m_select(pushButton("castSelect", tr("Select"),
                          [this] { m_document.reveal(ElementRef{Kind::Node, current()->node}); })),
      m_emptyState(new EmptyState(this))
{
    auto* adding = new QHBoxLayout;
    adding->setContentsMargins(10, 0, 4, 4);
    adding->setSpacing(0);
    adding->addWidget(plainLabel(tr("Add"), "faint"));
    adding->addSpacing(4);
    for (const CastRole role : allCastRoles) {
        QToolButton* add = iconButton("addToCast", wordsFor(role).icon, QObject::tr(wordsFor(role).title),
                                      [this, role] { askToAdd(role); });
        add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        add->setToolTip(QObject::tr(wordsFor(role).question));
        add->setAccessibleName(add->toolTip());
        adding->addWidget(add);
    }
    adding->addStretch();
    m_mentions->setToolTip(tr("Look for the passages whose text has this name"));
    m_scenes->setToolTip(tr("Open a view of just the passages that it is in"));
    m_select->setToolTip(tr("Select its own node, to rename it, describe it or delete it"));
    auto* buttons = new QGridLayout(m_buttons);
    buttons->setContentsMargins(8, 6, 8, 6);
    buttons->addWidget(m_tie, 0, 0);
    buttons->addWidget(m_mentions, 1, 0);
    buttons->addWidget(m_scenes, 0, 1);
    buttons->addWidget(m_select, 1, 1);
    buttons->setColumnStretch(0, 1);
    m_tie->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(adding);
    layout->addWidget(m_list, 1);
    layout->addWidget(m_buttons);
    layout->addWidget(m_emptyState, 1);
    setFocusProxy(m_list);

    connect(m_list, &LazyList::rowChosen, this, &CastPanel::presentButtons);
    connect(m_list, &LazyList::activated, m_scenes, &QPushButton::click);
    connect(&document, &Document::graphChanged, this, &CastPanel::refresh);
    connect(&document, &Document::selectionChanged, this, &CastPanel::refresh);
    connect(&document, &Document::storeChanged, this, [this] {
        m_job.cancel();
        m_mentionsJob.cancel();
        present({});
    });
    connect(this, &DockPanel::inViewChanged, this, &CastPanel::refresh);
    present({});
}

void CastPanel::refresh()
{
    if (isInView())
        m_job.run([graph = m_document.graph()](ProgressSpan) { return CastMember::allOf(*graph); },
                  [this](std::vector<CastMember> cast) { present(std::move(cast)); });
}

const CastMember* CastPanel::current() const
{
    const auto row = m_list->currentRow();
    return row && *row < m_cast->size() ? &(*m_cast)[*row] : nullptr;
}

Selection CastPanel::scenes() const
{
    const Selection& chosen = m_document.selection();
    return !chosen.nodes().empty() && isLivePassage(*m_document.graph(), chosen.nodes()[0]) ? chosen : Selection();
}

bool CastPanel::isInAll(const CastMember& member) const
{
    const Selection chosen = scenes();
    return !chosen.isEmpty() && std::ranges::includes(member.scenes.nodes(), chosen.nodes());
}

void CastPanel::present(std::vector<CastMember> cast)
{
    // A newcomer becomes the current one.
    Index chosen = current() ? current()->node : noIndex;
    if (!cast.empty() && cast.size() == m_cast->size() + 1)
        chosen = std::ranges::max(cast, {}, &CastMember::node).node;
    const auto row = size_t(std::ranges::find(cast, chosen, &CastMember::node) - cast.begin());
    m_cast = std::make_shared<const std::vector<CastMember>>(std::move(cast));
    m_list->setRows(
        m_cast->size(),
        [cast = m_cast, open = m_document.selection().single()](size_t at) -> LazyList::Row {
            const CastMember& member = (*cast)[at];
            const QString detail = open && member.scenes.contains(open)
                                       ? tr("In this passage · %1 in all").arg(groupedNumber(member.scenes.size()))
                                   : member.scenes.isEmpty() ? tr("In no passage yet")
                                                             : tr("In %1").arg(countedPassages(member.scenes.size()));
            return {icon(wordsFor(member.role).icon), member.name, detail};
        },
        row < m_cast->size() ? std::optional(row) : std::nullopt);
    m_list->setVisible(!m_cast->empty());
    m_buttons->setVisible(!m_cast->empty());
    if (m_cast->empty())
        m_emptyState->present("person", tr("No cast yet"),
                              tr("Add characters, places and items, and tie them to the passages that they are in. "
                                 "They stay out of the exported story."));
    else
        m_emptyState->hide();
    presentButtons();
}

void CastPanel::presentButtons()
{
    const CastMember* member = current();
    const bool mayEdit = member && m_document.isEditable();
    const Selection chosen = scenes();
    const QString where = chosen.nodes().size() > 1 ? countedPassages(chosen.nodes().size()) : tr("Passage");
    m_tie->setText(member && isInAll(*member) ? tr("Take Out of %1").arg(where) : tr("Put in %1").arg(where));
    m_tie->setToolTip(tr("Tie it to the passages selected on the map, or untie it"));
    m_tie->setEnabled(mayEdit && !chosen.isEmpty());
    m_mentions->setEnabled(mayEdit);
    m_scenes->setEnabled(mayEdit && !member->scenes.isEmpty());
    m_select->setEnabled(member != nullptr);
}

void CastPanel::askToAdd(CastRole role)
{
    if (!m_document.isEditable())
        return;
    const Selection chosen = scenes();
    askForText(
        window(),
        {"castName", QObject::tr(wordsFor(role).question),
         chosen.isEmpty() ? tr("Give the name as the story spells it.")
                          : tr("Give the name as the story spells it. It is put in %1.")
                                .arg(describeSelection(*m_document.graph(), chosen)),
         tr("Add")},
        [&document = m_document, role, chosen](const QString& name) { addCastMember(document, role, name, chosen); });
}

void CastPanel::offerMentions()
{
    const CastMember member = *current();
    const auto find = [member, story = StoryWatch::of(m_document).story()](ProgressSpan) {
        const Selection found = member.untiedMentionsIn(*story);
        QStringList names;
        for (const Index node : found.nodes())
            names << onOneLine(toQString(story->passageAt(node)->name));
        return std::pair(found, names);
    };
    m_mentionsJob.run(find, [this, member](const std::pair<Selection, QStringList>& found) {
        if (found.first.isEmpty())
            return showProblem(window(), tr("No other passage mentions %1").arg(inQuotes(member.name)),
                               tr("Select passages on the map to put it in them by hand."));
        askUser(window(), tr("Put %1 in %2?").arg(inQuotes(member.name), countedPassages(found.first.size())),
                tr("The name stands in the text of:"),
                {{tr("Put It In"),
                  [this, node = member.node, scenes = found.first] { setInScenes(m_document, node, scenes, true); }}},
                found.second);
    });
}

} // namespace skein
