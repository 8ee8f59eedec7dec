#include "ui/stores/convert_dialog.h"

#include "model/export/conversion.h"
#include "storage/wording.h"
#include "ui/stores/new_store_form.h"
#include "ui/widgets/form_dialog.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QPlainTextEdit>

namespace skein {

namespace {

class ConvertDialog : public FormDialog {
public:
    ConvertDialog(QWidget& window, const Document& document, StoreOpener& opener, bool salvages)
        : FormDialog(&window, "convertDialog",
                     salvages ? QObject::tr("Salvage into a new store") : QObject::tr("Convert to another format"),
                     salvages ? QObject::tr("Salvage") : QObject::tr("Convert")),
          m_store(document.store()), m_salvages(salvages),
          m_form(new NewStoreForm((salvages ? QObject::tr("%1 salvaged") : QObject::tr("%1 converted"))
                                      .arg(QFileInfo(document.info().path).completeBaseName()),
                                  parentOf(document.info().path))),
          m_verdict(wrappedLabel()), m_losses(new QPlainTextEdit),
          m_consent(new QCheckBox(QObject::tr("Go on without these"))), m_remark(wrappedLabel({}, "faint"))
    {
        setMinimumWidth(560);
        m_verdict->setObjectName("verdict");
        m_losses->setObjectName("losses");
        m_losses->setAccessibleName(QObject::tr("What would be lost"));
        m_losses->setReadOnly(true);
        m_losses->setFixedHeight(130);
        m_consent->setObjectName("allowLoss");
        body().addWidget(
            wrappedLabel(QObject::tr("Skein makes a new store and opens it. This one stays as it is."), "faint"));
        for (QWidget* widget : std::initializer_list<QWidget*>{m_form, m_verdict, m_losses, m_consent, m_remark})
            body().addWidget(widget);
        body().addStretch();
        if (salvages)
            m_form->setFormat(document.info().format);
        connect(m_form, &NewStoreForm::formatChanged, this, [this] { plan(); });
        connect(m_form, &NewStoreForm::validityChanged, this, [this] { updateVerb(); });
        connect(m_consent, &QCheckBox::toggled, this, [this] { updateVerb(); });
        connect(this, &QDialog::accepted, this, [this, &opener] {
            opener.openMade(QObject::tr("Writing the new store…"), QObject::tr("No new store was made"),
                            [conversion = m_conversion, path = m_form->path(), options = m_form->options(),
                             author = Editor::author()](ProgressSpan progress) {
                                return conversion->write(path, options, author, progress);
                            });
        });
        plan();
    }

private:
    void plan()
    {
        m_conversion.reset();
        m_verdict->setText(QObject::tr("Checking what this format can hold…"));
        m_consent->setChecked(false);
        updateVerb();
        m_job.run(
            [store = m_store, format = m_form->options().format, salvages = m_salvages](ProgressSpan progress) {
                return salvages ? Conversion::planSalvage(*store, format) : Conversion::plan(*store, format, progress);
            },
            [this](Result<Conversion> planned) { present(std::move(planned)); });
    }

    void present(Result<Conversion> planned)
    {
        if (!planned) {
            m_verdict->setText(planned.error().text());
            return;
        }
        m_conversion = std::make_shared<const Conversion>(std::move(*planned));
        m_verdict->setText(m_conversion->losses().isEmpty()
                               ? QObject::tr("Every node, edge and value comes through unchanged.")
                               : QObject::tr("The new store would lack these:"));
        m_losses->setPlainText(m_conversion->losses().join(u'\n'));
        m_remark->setText(m_conversion->remark());
        updateVerb();
        resize(width(), heightForWidth(width()));
    }

    void updateVerb()
    {
        const bool loses = m_conversion && !m_conversion->losses().isEmpty();
        m_losses->setVisible(loses);
        m_consent->setVisible(loses && !m_salvages);
        setAcceptable(m_conversion && m_form->isValid() && (!loses || m_salvages || m_consent->isChecked()));
    }

    const std::shared_ptr<Store> m_store;
    const bool m_salvages;
    NewStoreForm* m_form;
    QLabel* m_verdict;
    QPlainTextEdit* m_losses;
    QCheckBox* m_consent;
    QLabel* m_remark;
    std::shared_ptr<const Conversion> m_conversion;
    Job m_job;
};

} // namespace

void addConversionActions(QWidget& window, ActionRegistry& actions, Document& document, StoreOpener& opener)
{
    const auto ask = [&](bool salvages) {
        opener.whenEditsAreSafe([&window, &document, &opener, salvages] {
            openDialog(new ConvertDialog(window, document, opener, salvages));
        });
    };
    const auto isDamaged = [&] {
        return std::any_of(document.notices().begin(), document.notices().end(), [](const Notice& notice) {
            return notice.code == NoticeCode::DamagedFile || notice.code == NoticeCode::MixedFiles;
        });
    };
    actions.add({.id = "store.salvage",
                 .text = QObject::tr("Salva&ge into a New Store…"),
                 .menu = "store/30",
                 .suitsStore = isDamaged,
                 .run = [ask] { ask(true); }});
    actions.add({.id = "store.convert",
                 .text = QObject::tr("Con&vert…"),
                 .menu = "store/40",
                 .enabled = [&] { return document.isOpen(); },
                 .run = [ask] { ask(false); }});
}

} // namespace skein
