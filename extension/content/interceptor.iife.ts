import '../../shared/webmcp/interceptor.inject.ts';
