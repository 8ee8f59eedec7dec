#include "ui/story/rename_dialog.h"

#include "model/display/display_text.h"
#include "model/story/story_watch.h"
#include "model/story/writing/passage_edits.h"
#include "model/story/writing/renaming.h"
#include "storage/wording.h"
#include "ui/icons.h"
#include "ui/widgets/form_dialog.h"
#include "ui/widgets/lazy_list.h"

#include <QCheckBox>
#include <QLineEdit>

namespace skein {

namespace {

struct RenamePreview {
    StoryPtr story;
    Result<Renaming> plan;
};
using RenamePreviewPtr = std::shared_ptr<const RenamePreview>;

auto previewWork(Document& document, const Renaming::Request& request)
{
    return [graph = document.graph(), earlier = StoryWatch::of(document).story(), request](ProgressSpan) {
        const StoryPtr story = Story::of(graph, earlier.get());
        return std::make_shared<const RenamePreview>(RenamePreview{story, Renaming::plan(*story, request)});
    };
}

QString renameStep(const Document& document, Index passage)
{
    return QObject::tr("Rename %1").arg(inQuotes(displayName(*document.graph(), {Kind::Node, passage})));
}

/// Planned afresh, since colleagues' links may have arrived since the preview.
void renamePassage(Document& document, const Renaming::Request& request)
{
    editStory(document, renameStep(document, request.passage), [request](const Story& story) -> Result<ChangeSet> {
        SKEIN_LET(plan, Renaming::plan(story, request));
        return std::move(plan.changes);
    });
}

class RenameDialog : public FormDialog {
public:
    RenameDialog(QWidget& window, Document& document, const Renaming::Request& request)
        : FormDialog(&window, "renameDialog", renameStep(document, request.passage), QObject::tr("Rename")),
          m_document(document), m_request(request), m_summary(wrappedLabel()), m_problem(wrappedLabel({}, "problem")),
          m_keepsLabels(new QCheckBox(QObject::tr("Keep the words that players see in links"))),
          m_list(new LazyList("renamedReferences", QObject::tr("References that change")))
    {
        auto* field = new QLineEdit(toQString(request.name));
        field->setObjectName("newName");
        field->setAccessibleName(QObject::tr("New name"));
        m_keepsLabels->setObjectName("keepsLabels");
        m_keepsLabels->setChecked(request.keepsLabels);
        for (QWidget* widget : std::initializer_list<QWidget*>{field, m_problem, m_summary, m_keepsLabels})
            body().addWidget(widget);
        body().addWidget(m_list, 1);
        resize(640, 460);
        connect(field, &QLineEdit::textChanged, this, [this](const QString& name) {
            m_request.name = name.trimmed().toStdString();
            refresh();
        });
        connect(m_keepsLabels, &QCheckBox::toggled, this, [this](bool keeps) {
            m_request.keepsLabels = keeps;
            refresh();
        });
        connect(this, &QDialog::accepted, this, [this] { renamePassage(m_document, m_request); });
    }

    /// It stays unseen until there is something to show.
    void begin()
    {
        m_job.run(previewWork(m_document, m_request), [this](const RenamePreviewPtr& preview) {
            if (preview->plan && preview->plan->references.empty() && preview->plan->headers == 1) {
                renamePassage(m_document, m_request);
                deleteLater();
                return;
            }
            present(preview);
            openDialog(this);
        });
        connect(&m_document, &Document::storeChanged, this, [this] {
            m_job.cancel();
            deleteLater();
        });
    }

private:
    void refresh()
    {
        m_job.run(previewWork(m_document, m_request), [this](const RenamePreviewPtr& preview) { present(preview); });
    }

    void present(const RenamePreviewPtr& preview)
    {
        const Result<Renaming>& plan = preview->plan;
        const size_t count = plan ? plan->references.size() : 0;
        setAcceptable(bool(plan));
        m_problem->setVisible(!plan);
        m_problem->setText(plan ? QString() : plan.error().text());
        m_summary->setVisible(bool(plan));
        m_summary->setText(
            (plan && plan->headers > 1
                 ? QObject::tr("All %1 nodes of the group are renamed. ").arg(groupedNumber(plan->headers))
                 : QString()) +
            counted(count, QObject::tr("%1 reference changes with it."), QObject::tr("%1 references change with it.")) +
            u' ' + QObject::tr("Prose is left alone."));
        m_keepsLabels->setVisible(plan && plan->touchesLabels);
        m_list->setRows(count, [preview](size_t row) -> LazyList::Row {
            const Renaming::Reference& reference = preview->plan->references[row];
            return {icon("passage"), onOneLine(toQString(reference.after)),
                    QObject::tr("In %1, in place of %2")
                        .arg(inQuotes(preview->story->passageAt(reference.passage)->name),
                             onOneLine(toQString(reference.before)))};
        });
    }

    Document& m_document;
    Renaming::Request m_request;
    QLabel* m_summary;
    QLabel* m_problem;
    QCheckBox* m_keepsLabels;
    LazyList* m_list;
    Job m_job;
};

} // namespace

void askToRename(QWidget& window, Document& document, Index passage, const QString& name)
{
    if (document.isEditable() && isLivePassage(*document.graph(), passage) &&
        toQString(passageName(document.graph()->content({Kind::Node, passage}))) != name)
        (new RenameDialog(window, document, {passage, name.toStdString()}))->begin();
}

} // namespace skein
