#pragma once

#include "ui/export/private_field_widgets.h"
#include "ui/export/scope_chooser.h"
#include "ui/widgets/form_dialog.h"

namespace skein {

class NewStoreForm;

/// Shows what a clean copy would hold, and writes exactly that.
class CleanCopyDialog : public FormDialog {
    Q_OBJECT

public:
    CleanCopyDialog(QWidget& window, Document& document, Outlook outlook);

private:
    void preview();
    void validate();
    void start();

    QWidget& m_window;
    Outlook m_outlook;
    ScopeChooser* m_scope;
    PrivateFieldTicks* m_private;
    NewStoreForm* m_form;
    QLabel* m_summary;
    QTreeWidget* m_fields;
    SnapshotPtr m_copy; // null while it is being made
    Job m_job;
};

} // namespace skein
