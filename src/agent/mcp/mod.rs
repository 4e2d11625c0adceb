//! An MCP server on stdio. tokio starts here and nowhere else, so other commands do not pay for it.

mod resources;

use std::time::Duration;

use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListResourceTemplatesResult, ListResourcesResult, ListToolsResult, PaginatedRequestParams,
    ReadResourceRequestParams, ReadResourceResponse, ServerCapabilities, ServerConfig, Tool,
    ToolAnnotations,
};
use rmcp::service::{RequestContext, ServerInitializeError};
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};

use super::tools::{self, TOOLS};
use super::{MAX_REQUEST_BYTES, made_up_session};
use crate::error;
use crate::error::{Error, Kind, Result};
use crate::ops::{Notebook, Origin};

const INSTRUCTIONS: &str = "The user's notes. The resource dsh-notes://payload holds the conventions that they want followed here.";

struct Server {
    open: Box<dyn Fn() -> Result<Notebook> + Send + Sync>,
    session: String,
    origin: Origin,
}

/// Serves until the client closes stdin. Each request opens the notebook anew, as a call from the
/// bridge does, so that a changed setting holds at once and every write takes its own snapshot.
pub fn serve(open: impl Fn() -> Result<Notebook> + Send + Sync + 'static) -> Result<()> {
    let session = made_up_session("mcp");
    let origin = Origin { session: Some(session.clone()), ..Origin::here()? };
    let server = Server { open: Box::new(open), session, origin };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(|cause| error!(Mcp, cause = cause))?;
    let served = runtime.block_on(async {
        let (input, output) = rmcp::transport::stdio();
        // The transport cannot say why it refuses a line, so `call_tool` names the limit.
        let transport =
            AsyncRwTransport::new_server(input, output).with_max_line_length(4 * MAX_REQUEST_BYTES);
        match server.serve(transport).await {
            Ok(running) => {
                running.waiting().await.map(drop).map_err(|cause| error!(Mcp, cause = cause))
            }
            // Clients start a server just to see what it is.
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(cause) => Err(error!(Mcp, cause = cause)),
        }
    });
    // A read of stdin cannot be cancelled, and dropping the runtime would wait for it.
    runtime.shutdown_timeout(Duration::from_millis(100));
    served
}

impl Server {
    fn notes(&self) -> Result<Notebook> {
        Ok((self.open)()?.for_agent(&self.session))
    }
}

fn protocol_error(error: Error) -> ErrorData {
    let kind = error.kind;
    let message = tools::explain(error).to_string();
    match kind {
        Kind::NotFound | Kind::Trashed => ErrorData::resource_not_found(message, None),
        Kind::BadArgument | Kind::Ambiguous => ErrorData::invalid_params(message, None),
        _ => ErrorData::internal_error(message, None),
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().enable_resources().build())
            .with_server_info(Implementation::new("dsh-notes", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let describe = |tool: &tools::Tool| {
            Tool::new(tool.name, tool.description, tool.schema())
                .annotate(ToolAnnotations::new().read_only(tool.read_only).open_world(false))
        };
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(describe).collect()))
    }

    /// A failure is a result, not a protocol error, because only a result reaches the model.
    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let args = serde_json::Value::from(request.arguments.unwrap_or_default());
        if args.to_string().len() > MAX_REQUEST_BYTES {
            let cause = crate::t!("agent-request-too-large");
            return Err(protocol_error(error!(BadArgument, cause = cause)));
        }
        let reply =
            self.notes().and_then(|notes| tools::call(&notes, &self.origin, &request.name, &args));
        Ok(match reply {
            Ok(reply) => CallToolResult::success(vec![ContentBlock::text(&*reply.text)]),
            Err(error) => CallToolResult::error(vec![ContentBlock::text(&*tools::explain(error))]),
        }
        .into())
    }

    async fn list_resources(
        &self,
        request: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        let cursor = request.and_then(|request| request.cursor);
        self.notes()
            .and_then(|notes| resources::list(&notes, cursor.as_deref()))
            .map_err(protocol_error)
    }

    async fn list_resource_templates(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourceTemplatesResult, ErrorData> {
        Ok(ListResourceTemplatesResult::with_all_items(vec![resources::template()]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        let read =
            self.notes().and_then(|notes| resources::read(&notes, &self.origin, &request.uri));
        read.map(Into::into).map_err(protocol_error)
    }
}
